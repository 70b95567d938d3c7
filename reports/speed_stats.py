"""Speed stats text, in the form that OneFlow's CI posted on pull requests in 2022."""

from dataclasses import dataclass

from bench.results import Row, Span, Workload
from reports.results import Results


@dataclass(frozen=True)
class _Style:
    unit: str
    per_second: int
    time_digits: int
    ratio_digits: int

    def time(self, seconds: float) -> str:
        return f"{seconds * self.per_second:.{self.time_digits}f}{self.unit}"


_STEP_STYLE = _Style("ms", per_second=1000, time_digits=1, ratio_digits=2)
_LOADER_STYLE = _Style("s", per_second=1, time_digits=3, ratio_digits=3)


def format_speed_stats(results: Results) -> str:
    """The whole table, without a final newline."""
    hardware = results.hardware
    # The space that ends this line is part of the form.
    device = f"GPU Name: {hardware.gpu} " if hardware.gpu else f"CPU Name: {hardware.cpu} "
    rows = results.speed.rows if results.speed else ()
    blocks = [_format_row(row, results.target.name) for row in rows]
    return "\n\n".join(["Speed stats:", device, *blocks])


def describe_conditions(workload: Workload) -> str:
    """What tells a row from the others of its benchmark.

    >>> describe_conditions(Workload("resnet50", input_shape=(8, 3, 224, 224), world_size=2))
    'input_shape=[8, 3, 224, 224], ddp, world size=2'
    """
    if workload.kind == "dataloader":
        parts = [f"num_workers={workload.num_workers}"]
    else:
        parts = [f"input_shape={list(workload.input_shape)}"]
    if workload.world_size > 1:
        parts += ["ddp", f"world size={workload.world_size}"]
    return ", ".join([*parts, *workload.labels])


def _format_row(row: Row, target_name: str) -> str:
    style = _LOADER_STYLE if row.workload.kind == "dataloader" else _STEP_STYLE
    target, baseline = row.target_total, row.baseline_total

    def time_line(library: str, total: Span) -> str:
        return (
            f"{library} {row.workload.bench} time: {style.time(total.seconds_each)} "
            f"(= {style.time(total.seconds)} / {total.iterations}, "
            f"{describe_conditions(row.workload)})"
        )

    ratio_line = (
        f"Relative speed: {row.relative_speed:.{style.ratio_digits}f} "
        f"(= {style.time(baseline.seconds_each)} / {style.time(target.seconds_each)})"
    )
    return "\n".join([time_line(target_name, target), time_line("PyTorch", baseline), ratio_line])
