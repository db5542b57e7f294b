"""The Python and the R that reproduce the page, and the offer of a file for them to read."""

from markupsafe import escape

from _tooling.apps.your_data.decision import Decision
from _tooling.apps.your_data.export.data_file import file_to_read
from _tooling.apps.your_data.export.python_script import python_script
from _tooling.apps.your_data.export.r_script import r_script
from _tooling.apps.your_data.export.script import Analysis
from _tooling.apps.your_data.reading.choices import Choices
from _tooling.apps.your_data.sections import subsets


def parts(decision: Decision, choices: Choices, file_name: str) -> dict[str, str]:
    """Return the parts of this section, which are plain text. Their HTML is in your-data.html."""
    model = decision.model
    file = file_to_read(model, file_name)
    analysis = Analysis(
        decision=decision,
        file=file,
        steps=list(decision.steps(choices).values()),
        has_subsets=subsets.is_searched(model, choices),
    )
    texts = {"python": python_script(analysis), "r": r_script(analysis)}
    if file and file.is_download:
        texts["download"] = f"The code reads the table as this page read it, from {file.name}."
    return {name: escape(text) for name, text in texts.items()}
