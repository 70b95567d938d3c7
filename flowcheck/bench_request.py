"""What the words and options of `flowcheck bench` ask for: the rows, and a budget for them."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path

import click

from autotest.target import Target
from bench.jobs import Job
from bench.results import Untimed
from bench.runners import Limits
from bench.schedule import FULL_BUDGET, QUICK_BUDGET
from bench.session import ShowProgress
from bench.table import Table
from bench.training_jobs import MODELS
from bench.user_job import user_job

_BATCHES = (16, 8, 4, 2, 1)
_WORKERS = (1, 4, 8)
_QUICK_SIZES = (1,)
_TABLE_BUDGET = 840.0
_QUICK_TABLE_BUDGET = 100.0

_MODEL_OPTIONS = ("batch", "world_size", "forward", "channels_last", "static")
_LOADER_OPTIONS = ("workers", "images")


@dataclass(frozen=True)
class Selection:
    """The options that choose rows, each under its own name."""

    batch: tuple[int, ...] = ()
    world_size: tuple[int, ...] = ()
    forward: bool | None = None
    channels_last: bool | None = None
    static: bool | None = None
    workers: tuple[int, ...] = ()
    images: Path | None = None
    transposed: bool | None = None

    def allow_only(self, names: Sequence[str], workload: str) -> None:
        for name in (field.name for field in fields(self)):
            if getattr(self, name) and name not in names:
                raise click.UsageError(f"--{name.replace('_', '-')} does not apply to {workload}")


@dataclass(frozen=True)
class Work:
    """The rows to measure, their default budget, and those that are known not to run."""

    jobs: Sequence[Job]
    budget: float
    untimed: tuple[Untimed, ...] = ()


@dataclass(frozen=True)
class Request:
    """One command line. No words mean the whole table."""

    words: tuple[str, ...]
    selection: Selection
    quick: bool
    target: Target
    budget: float | None = None

    @property
    def is_for_ops(self) -> bool:
        return self.words[:1] == ("op",)

    def work(self, limits: Limits, seed: int, show: ShowProgress) -> Work:
        """Ops and a user's model are first tried in a torch process, to learn their shapes."""
        if self.is_for_ops:
            return self._ops(limits, seed, show)
        if self.target.impl:
            raise click.UsageError("--impl applies only to `bench op`")
        budget = QUICK_BUDGET if self.quick else FULL_BUDGET
        match self.words:
            case ():
                self.selection.allow_only(_MODEL_OPTIONS + _LOADER_OPTIONS, "the whole table")
                return Work(
                    self._whole_table(), _QUICK_TABLE_BUDGET if self.quick else _TABLE_BUDGET
                )
            case ("dataloader",):
                self.selection.allow_only(_LOADER_OPTIONS, "dataloader")
                return Work(self._loaders(), budget)
            case (name,) if name in MODELS:
                self.selection.allow_only(_MODEL_OPTIONS, name)
                return Work(self._table(whole=False).jobs(MODELS[name]), budget)
            case (name,) if ":" in name:
                self.selection.allow_only((), "a model of your own")
                return Work([user_job(name, self.target, limits, seed)], budget)
        raise click.UsageError(
            f"{' '.join(self.words)!r} is not one of: "
            f"{', '.join(MODELS)}, dataloader, op NAME..., MOD:FUNC"
        )

    def _ops(self, limits: Limits, seed: int, show: ShowProgress) -> Work:
        from bench.op_rows import default_budget, op_jobs

        self.selection.allow_only(("transposed",), "ops")
        if not (names := self.words[1:]):
            raise click.UsageError("name the ops to time, as in `flowcheck bench op mish`")
        transposed = self.selection.transposed is not False
        jobs, untimed = op_jobs(names, self.target, limits, seed, show, self.budget, transposed)
        return Work(jobs, default_budget(jobs, self.quick), tuple(untimed))

    def _whole_table(self) -> list[Job]:
        table = self._table(whole=True)
        return table.jobs(MODELS["resnet50"], self._loaders() if 1 in table.world_sizes else ())

    def _loaders(self) -> Sequence[Job]:
        from bench.dataloader import dataloader_jobs

        return dataloader_jobs(self._sizes(self.selection.workers, _WORKERS), self.selection.images)

    def _table(self, whole: bool) -> Table:
        chosen = self.selection
        on_gpu = self.target.device.startswith("cuda")
        if chosen.static and not on_gpu:
            raise click.UsageError("--static captures CUDA graphs, so it needs --device cuda")
        batches = self._sizes(chosen.batch, _BATCHES)
        world_sizes = set(chosen.world_size or ((1, 2) if whole else (1,)))

        def rows(flag: bool | None, by_default: Sequence[int]) -> Sequence[int]:
            if flag is None:
                return by_default if 1 in world_sizes else ()
            return batches if flag else ()

        largest = [max(batches)] if whole else []
        captures = on_gpu and self.target.module == "reference_impl"
        return Table(
            batches,
            world_sizes,
            forward=rows(chosen.forward, largest),
            channels_last=rows(chosen.channels_last, largest),
            static=rows(chosen.static, batches if captures else ()),
        )

    def _sizes(self, given: Sequence[int], full: Sequence[int]) -> Sequence[int]:
        return list(dict.fromkeys(given)) or (_QUICK_SIZES if self.quick else full)
