"""The sizes above which an input is refused at once."""

from pydantic import PositiveInt

from tallymark.project.settings.section import Section


class Limits(Section):
    result_bytes: PositiveInt = 1_000_000_000
    """The largest file of test results, or export of issues."""
    document_bytes: PositiveInt = 5_000_000
    """The largest plan, brief, requirements file or other document."""
    depth: PositiveInt = 200
    """How deep XML, JSON and YAML may nest."""
    plan_steps: PositiveInt = 2_000
    """The most steps in one plan."""
