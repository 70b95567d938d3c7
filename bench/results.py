"""What a benchmark measured. These types are also sections of stored results."""

from dataclasses import dataclass, field
from typing import Literal

_MOST = 1e18  # seconds, iterations or bytes; ratios of larger figures could overflow


@dataclass(frozen=True)
class Span:
    """The time that some iterations took, from an idle device to an idle device."""

    seconds: float
    iterations: int

    def __post_init__(self) -> None:
        if not (1 / _MOST <= self.seconds <= _MOST and 1 <= self.iterations <= _MOST):
            raise ValueError("a span needs a positive, finite time and at least one iteration")

    @property
    def seconds_each(self) -> float:
        return self.seconds / self.iterations


@dataclass(frozen=True)
class Round:
    """Both sides, timed one straight after the other: the unit of all statistics."""

    target: Span
    baseline: Span
    process: int = 0
    """Rounds with the same number ran in the same processes, so they are not independent."""
    target_first: bool = False


@dataclass(frozen=True)
class Side:
    """What is known of one side of a row, apart from its times."""

    variant: str = ""
    """How this side departs from plain eager use, such as `channels_last` or `composed`."""
    first_step_seconds: tuple[float, ...] = ()
    """For each process, the untimed first iteration, which pays for compiling."""
    peak_memory_bytes: int | None = None
    host_copies: int | None = None
    """Ops in one iteration that left the device to run on the host."""

    def __post_init__(self) -> None:
        if not 0 <= (self.peak_memory_bytes or 0) <= _MOST:
            raise ValueError("the peak memory is not a possible number of bytes")


@dataclass(frozen=True)
class Workload:
    """What a row times. Thresholds, and the rows of other runs, are matched on this."""

    bench: str
    """`resnet50`, `swin dataloader`, an op's name, or a user's `MOD:FUNC`."""
    kind: Literal["model", "dataloader", "op"] = "model"
    phase: Literal["train", "forward", "backward", "load"] = "train"
    input_shape: tuple[int, ...] = ()
    dtype: str = "float32"
    world_size: int = 1
    num_workers: int | None = None
    labels: tuple[str, ...] = ()
    """Conditions that hold for both sides, such as `ranks share one GPU`."""


@dataclass(frozen=True)
class Traffic:
    """The bytes that one call of an op must move, and how fast a plain copy of that size runs."""

    bytes_moved: int
    copy_bytes_per_second: float

    def __post_init__(self) -> None:
        if not (0 <= self.bytes_moved <= _MOST and 0 <= self.copy_bytes_per_second <= _MOST):
            raise ValueError("traffic needs a possible number of bytes, and a finite bandwidth")


@dataclass(frozen=True)
class Row:
    """One workload, timed on the target and on the baseline, which is normally PyTorch."""

    workload: Workload
    rounds: tuple[Round, ...]
    target: Side = Side()
    baseline: Side = Side()
    totals_only: bool = False
    """The raw samples are lost, as in Speed stats text, and a single round holds the totals."""
    threads: int | None = None
    traffic: Traffic | None = None
    disturbed: tuple[Round, ...] = ()
    """Rounds in which the machine stalled a side. They count in no total and no interval."""

    def __post_init__(self) -> None:
        if not self.rounds:
            raise ValueError("a row needs at least one round")

    @property
    def target_total(self) -> Span:
        return _total([round_.target for round_ in self.rounds])

    @property
    def baseline_total(self) -> Span:
        return _total([round_.baseline for round_ in self.rounds])

    @property
    def relative_speed(self) -> float:
        """The baseline's time over the target's: above 1, the target is faster."""
        return self.baseline_total.seconds_each / self.target_total.seconds_each


@dataclass(frozen=True)
class Departure:
    """A tensor that is too far from the float64 run. Distances are relative to that run's norm."""

    tensor: str
    problem: str
    distance: float | None = None
    allowed: float | None = None


@dataclass(frozen=True)
class Agreement:
    """Whether both sides computed the same thing. A workload with departures is not timed."""

    workload: Workload
    tensors_compared: int
    departures: tuple[Departure, ...] = ()


@dataclass(frozen=True)
class Untimed:
    """A row that was asked for and could not be measured."""

    workload: Workload
    reason: str
    failed: bool = False
    """The target raised, crashed or hung. Otherwise it lacks a feature, or torch could not run."""


@dataclass(frozen=True)
class Speed:
    """The rows of one run, and the checks that came before them."""

    rows: tuple[Row, ...] = ()
    agreements: tuple[Agreement, ...] = ()
    failure: str = ""
    """The first cause, if the target raised, crashed or hung."""
    untimed: tuple[Untimed, ...] = ()
    interrupted: bool = False


@dataclass(frozen=True)
class LayerDeparture:
    """A tensor that departs, and the layer that computed it from torch's own values."""

    step: int
    layer: str
    kind: str
    """The layer's class, if it has one."""
    departure: Departure


@dataclass(frozen=True)
class LayerReport:
    """A model's training, compared layer by layer. It ends with the first step that departs."""

    model: str
    steps: int
    tensors_compared: int
    departures: tuple[LayerDeparture, ...] = ()
    in_evaluation_mode: tuple[str, ...] = ()
    """Layers that draw random numbers in training mode."""
    not_checked: dict[str, str] = field(default_factory=dict)
    """Tensors that have no one right value, each with the reason."""
    failure: str = ""
    """Why the run ended early, if the target raised, crashed or hung."""


def _total(spans: list[Span]) -> Span:
    return Span(sum(span.seconds for span in spans), sum(span.iterations for span in spans))
