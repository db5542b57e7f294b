name: Test and publish

on: [push, pull_request]

permissions:
  contents: read

env:
  REPOSITORY_URL: ${{ github.server_url }}/${{ github.repository }}

jobs:
  test:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    outputs:
      site: ${{ steps.pages.outputs.site }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - uses: actions/setup-node@v7
        with:
          node-version: "22"
          cache: npm
          cache-dependency-path: docs/_tooling/package-lock.json
      - run: .ci/run
      - name: Find the site's address, if Pages is set to publish from this workflow
        if: github.event_name == 'push' && github.ref == 'refs/heads/main'
        id: pages
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          if site=$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq 'select(.build_type == "workflow").html_url'); then
            echo "site=$site" >> "$GITHUB_OUTPUT"
          else
            echo "::notice::Pages is off, so the site is not published."
          fi
      - if: steps.pages.outputs.site
        run: make site
        env:
          SITE_URL: ${{ steps.pages.outputs.site }}
      - if: steps.pages.outputs.site
        uses: actions/upload-pages-artifact@v5
        with:
          path: site

  publish:
    if: needs.test.outputs.site
    needs: test
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
