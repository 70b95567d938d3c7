"""How much is checked, and how strictly."""

from dataclasses import dataclass

from autotest.errors import CheckError
from autotest.worker.dtypes import DTYPES


@dataclass(frozen=True)
class CheckSettings:
    seed: int = 0
    cases: int | None = None  # for each form; by default, more for a form with more parameters
    brief: bool = False  # whether the default is only the first of those, to get through all forms
    budget: float | None = None  # seconds, for all forms together
    timeout: float = 30.0  # seconds that one case may take, compilation included
    strict: bool = False
    dtypes: tuple[str, ...] = ()
    gradients: bool = True
    contiguous: bool = False

    def __post_init__(self) -> None:
        for dtype in self.dtypes:
            if dtype not in DTYPES:
                raise CheckError(f"there is no dtype {dtype!r}; choose from {', '.join(DTYPES)}")

    @property
    def narrowing(self) -> tuple[str, ...]:
        """What was left out of the check, in words."""
        limits = {
            f"only {', '.join(self.dtypes)}": bool(self.dtypes),
            "no gradients": not self.gradients,
            "only contiguous tensors": self.contiguous,
        }
        return tuple(words for words, applies in limits.items() if applies)
