"""What the home page shows of the latest reckoning."""

from tallymark.core.parts import Item, Part


class Few(Part):
    """The first few of a list."""

    first: list[Item]
    count: int


class Bar(Part):
    headline: str
    parts: list[tuple[str, str, int]]
    """The style, the label and the number of rows of each."""
    broken: Few


class Moved(Part):
    counts: str
    """`1 promise and 2 tests`."""
    how: str
    rows: Few


class Moves(Part):
    since: str
    """The id of the earlier run."""
    groups: list[Moved]
    earlier_tool_version: str


class Standing(Part):
    tests: Bar
    promises: Bar | None
    specs: Few
    """Those with the most that is wrong or unproved first."""
    ticks: str
    jobs: Few
    work_left: str
    moves: list[Moves]
    """Since the baseline, and over the week."""
    command: str
    """How to get results from the project's own runner. Empty where none could be told."""
