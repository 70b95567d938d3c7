"""Speed stats text, in the form that OneFlow's CI posted on pull requests in 2022."""

from collections.abc import Sequence
from dataclasses import dataclass

from bench.gate import Threshold, judge_rows
from bench.gate_verdict import Check, RowVerdict
from bench.results import Span, Workload
from reports.results import Results

PHASE_WORDS = {"forward": "forward only", "backward": "backward"}


@dataclass(frozen=True)
class Style:
    """How the figures of one kind of row are written."""

    unit: str
    per_second: int
    time_digits: int
    ratio_digits: int

    def time(self, seconds: float) -> str:
        return f"{seconds * self.per_second:.{self.time_digits}f}{self.unit}"


STYLES = {
    "model": Style("ms", per_second=1000, time_digits=1, ratio_digits=2),
    "dataloader": Style("s", per_second=1, time_digits=3, ratio_digits=3),
    "op": Style("us", per_second=1_000_000, time_digits=2, ratio_digits=2),
}


def format_speed_stats(results: Results, thresholds: Sequence[Threshold] = ()) -> str:
    """The whole table, without a final newline. A line has a mark if a threshold applies to it."""
    hardware = results.hardware
    # The space that ends this line is part of the form.
    device = f"GPU Name: {hardware.gpu} " if hardware.gpu else f"CPU Name: {hardware.cpu} "
    rows = results.speed.rows if results.speed else ()
    verdicts = judge_rows(rows, thresholds, hardware)
    blocks = [_format_row(verdict, results.target.name) for verdict in verdicts]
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
    if workload.phase in PHASE_WORDS:
        parts.append(PHASE_WORDS[workload.phase])
    if workload.dtype != Workload.dtype:
        parts.append(f"dtype={workload.dtype}")
    if workload.world_size > 1:
        parts += ["ddp", f"world size={workload.world_size}"]
    return ", ".join([*parts, *workload.labels])


def describe_workload(workload: Workload) -> str:
    """A row's whole name.

    >>> describe_workload(Workload("resnet50", phase="forward", input_shape=(1, 3, 224, 224)))
    'resnet50 (input_shape=[1, 3, 224, 224], forward only)'
    """
    return f"{workload.bench} ({describe_conditions(workload)})"


def _format_row(verdict: RowVerdict, target_name: str) -> str:
    row = verdict.row
    style = STYLES[row.workload.kind]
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
    lines = [
        _marked(time_line(target_name, target), verdict.check_of("time")),
        time_line("PyTorch", baseline),
        _marked(ratio_line, verdict.check_of("relative speed")),
    ]
    return "\n".join(lines)


def _marked(line: str, check: Check | None) -> str:
    return f"{check.status.mark} {line}" if check else line
