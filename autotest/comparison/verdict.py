"""What the comparison of one case concludes."""

from typing import Literal, NamedTuple

from autotest.results import Outcome


class Difference(NamedTuple):
    cause: str  # differences of one form that share this are reported as one finding
    expected: str
    actual: str
    subject: str = ""  # the expression that differs, or the variable of the step that failed
    shows: str = ""  # a Python expression whose value, at the end, differs between the libraries
    slack: float | None = None  # by how much that value may differ, if it is a number
    position: int = 0  # of the wrong element, in row-major order
    outcome: Outcome = Outcome.DIFFERS


class Verdict(NamedTuple):
    # compared: valid on torch. refused: invalid on torch. unchecked: torch gave no answer.
    status: Literal["compared", "refused", "unchecked"]
    difference: Difference | None = None
    notes: tuple[Difference, ...] = ()  # differences that only a strict check counts
    error: float = 0.0  # the worst one, as a share of what was allowed


UNCHECKED = Verdict("unchecked")
