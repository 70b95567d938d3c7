"""How a library's names and signatures compare: the `api` section of stored results."""

from dataclasses import dataclass
from typing import Literal

Outcome = Literal["matches", "differs", "missing", "not checked", "extra"]


@dataclass(frozen=True)
class ApiEntry:
    """One public name, of torch's or of the target's."""

    namespace: str
    attribute: str
    outcome: Outcome
    reasons: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return f"{self.namespace}.{self.attribute}"


@dataclass(frozen=True)
class ApiReport:
    """Every name that the patterns select. With no patterns, that is all of them."""

    entries: tuple[ApiEntry, ...]
    patterns: tuple[str, ...] = ()

    def having(self, outcome: Outcome) -> list[ApiEntry]:
        return [entry for entry in self.entries if entry.outcome == outcome]
