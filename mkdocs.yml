site_name: adjr2
site_description: Adding a predictor raises adjusted R² exactly when its partial F exceeds 1. Here is why.
site_url: !ENV [SITE_URL, null]
strict: true
exclude_docs: |
  _problems/
  _tooling/
  __pycache__/

nav:
  - Home: index.md
  - The core:
      - 1. Why R² never falls: lessons/r2-never-falls.md
      - 2. What adjusted R² charges: lessons/what-adjusted-r2-charges.md
      - 3. The rule and its proof: lessons/the-rule.md
      - 4. What a predictor adds: lessons/what-a-predictor-adds.md
      - 5. Why the threshold is 1: lessons/why-the-bar-is-1.md
      - 6. Ties and perfect fits: lessons/ties-and-perfect-fits.md
      - 7. Common mistakes: lessons/common-mistakes.md
      - 8. Should it be in my model?: lessons/should-it-be-in-my-model.md
  - Practice: practice.md
  - Calculator: calculator.md
  - Your data: your-data.md
  - For teachers: teaching.md
  - Going further:
      - From what you are given: lessons/from-what-you-are-given.md
      - Blocks and factors: lessons/blocks-and-factors.md
      - Squares and interactions: lessons/squares-and-interactions.md
      - How often noise wins: lessons/how-often-noise-wins.md
      - What adjusted R² estimates: lessons/what-it-estimates.md
      - Overfitting and cross-validation: lessons/overfitting-and-cross-validation.md
      - AIC, BIC and the test: lessons/other-criteria.md
      - Searching for a model: lessons/searching-for-a-model.md
      - Reading software output: lessons/reading-software-output.md
  - Labs:
      - Ten columns of noise: labs/ten-columns-of-noise.py
      - Does this variable belong?: labs/does-this-variable-belong.py
      - Selection and new data: labs/selection-and-new-data.py
  - Reference:
      - Formula sheet: reference/formulas.md
      - Glossary: reference/glossary.md
      - Questions: reference/questions.md
      - Sources: reference/sources.md
      - The library: reference/api.md
      - Measurements: reference/benchmarks.md
      - About this site: reference/about.md
      - Contributing: contributing.md

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn
  links:
    absolute_links: relative_to_docs

theme:
  name: material
  custom_dir: docs/_tooling/publish/overrides
  font: false
  favicon: assets/favicon.svg
  features: [content.action.edit, navigation.footer, navigation.sections]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Switch to dark mode }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/weather-sunny, name: Switch to light mode }

extra:
  repository: !ENV [REPOSITORY_URL, ""]
extra_css:
  - assets/vendor/katex.css
  - assets/theme.css
  - assets/lessons.css
  - assets/widgets.css
  - assets/common/plots.css
  - assets/apps/explorers/explorers.css
  - assets/print.css
extra_javascript:
  - { path: assets/publish/site.js, type: module }

markdown_extensions:
  - _tooling.publish.extension
  - attr_list
  - smarty
  - toc: { permalink: true, toc_depth: 2 }
  - pymdownx.highlight
  - pymdownx.superfences

hooks: [docs/_tooling/publish/hooks.py]
plugins:
  # lunr can confuse two words that branch at a digit, and then every query that reaches them
  # fails. So words end at any punctuation, and at any digit but the 2 of R2.
  - search:
      separator: '&\w*;?|[\s!-%''-13-@\[-`{-~]+'
  - mkdocs-jupyter: { include: ["labs/*.py"], ignore: ["*.md"], cache: false }
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            show_source: false
            show_root_heading: true
            show_root_full_path: false
            show_bases: false
            members: false
            heading_level: 3
            separate_signature: true
            show_signature_annotations: true
            line_length: 44
            docstring_section_style: list
