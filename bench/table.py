"""Which rows a built-in model gets, and in what order."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bench.jobs import Job
from bench.training_jobs import TrainingJob

_STATIC_ROWS = {
    "static against eager": ("static", ""),
    "static on both sides": ("static", "static"),
}


@dataclass(frozen=True)
class Table:
    """The batch sizes of each kind of row."""

    batches: Sequence[int]
    world_sizes: Collection[int] = (1,)
    forward: Sequence[int] = ()
    channels_last: Sequence[int] = ()
    static: Sequence[int] = ()

    def jobs(self, model: Callable[[int], TrainingJob], loaders: Sequence[Job] = ()) -> list[Job]:
        """The rows of OneFlow's Speed stats in their order, and then the others."""
        plain = [
            _with(model(batch), world_size=world_size)
            for world_size in sorted(self.world_sizes)
            for batch in self.batches
        ]
        single = [job for job in plain if job.workload.world_size == 1]
        others = [_with(model(batch), phase="forward") for batch in self.forward]
        others += [
            _with(model(batch), ("", "channels_last"), labels=("PyTorch in channels_last",))
            for batch in self.channels_last
        ]
        others += [
            _with(model(batch), variants, labels=(label,))
            for batch in self.static
            for label, variants in _STATIC_ROWS.items()
        ]
        return list(_checked_once([*single, *loaders, *plain[len(single) :], *others]))


def _with(job: TrainingJob, variants: tuple[str, str] = ("", ""), **workload: Any) -> TrainingJob:
    return replace(job, workload=replace(job.workload, **workload), variants=variants)


def _checked_once(jobs: Iterable[Job]) -> Iterator[Job]:
    """Rows that differ only in what torch does share the check of the first."""
    checked = set()
    for job in jobs:
        targets_work = replace(job.workload, labels=()), job.variants[0]
        yield replace(job, needs_check=False) if targets_work in checked else job
        checked.add(targets_work)
