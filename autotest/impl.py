"""Fits a check to a single function that stands for one of torch's."""

from collections.abc import Sequence

from autotest.session import Session
from autotest.signatures.forms import Form


def fit_forms(session: Session, forms: Sequence[Form]) -> tuple[list[Form], tuple[str, ...]]:
    """The forms to check, and what was left out of them, in words."""
    return list(forms), ()
