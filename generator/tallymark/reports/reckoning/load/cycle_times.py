"""How long the cards on the project's own boards took."""

from tallymark.evidence.cards import cycle_times
from tallymark.project.session import Session
from tallymark.readers.boards import read_boards
from tallymark.readers.plan_folders import find_plans


def finished_cards(session: Session) -> list[tuple[int, float]]:
    """The points and claim-to-done minutes of each finished card. Faulty boards add none."""
    plans = find_plans(session.workspace, session.tree)
    boards, _ = read_boards(plans, session.tree, session.settings.limits)
    return [card for board in boards for card in cycle_times(board)]
