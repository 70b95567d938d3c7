"""What Speed stats text has no place for: disagreements, uncertainty and compile time."""

from tabulate import tabulate

from bench.intervals import speed_interval
from bench.results import Agreement, Departure, Row, Side, Speed
from reports.speed_stats import describe_conditions

_DEPARTURES_SHOWN = 8


def format_disagreement(agreement: Agreement, target_name: str) -> str:
    """Name what departs, starting with the tensor that was computed first."""
    workload, departures = agreement.workload, agreement.departures
    lines = [
        f"{target_name} does not agree with PyTorch on {workload.bench} "
        f"({describe_conditions(workload)}), so nothing was timed.",
        f"{len(departures)} of {agreement.tensors_compared} tensors depart from a float64 run:",
        *(f"  {describe_departure(departure)}" for departure in departures[:_DEPARTURES_SHOWN]),
    ]
    if len(departures) > _DEPARTURES_SHOWN:
        lines.append(f"  and {len(departures) - _DEPARTURES_SHOWN} more")
    return "\n".join(lines)


def format_notes(speed: Speed, target_name: str) -> str:
    """What was checked, and for each row its samples, its interval and its first step."""
    compared = sum(agreement.tensors_compared for agreement in speed.agreements)
    headers = ["input", "rounds", "threads", "95% interval", f"{target_name}*", "PyTorch*"]
    return (
        f"Both sides agreed on {compared} tensors before they were timed.\n\n"
        f"{tabulate([_notes_on(row) for row in speed.rows], headers)}\n"
        "* The slowest first step, which includes compiling and is not in the times above."
        f"{''.join(map(_host_copies, speed.rows))}"
    )


def _host_copies(row: Row) -> str:
    if not row.target.host_copies:
        return ""
    conditions = describe_conditions(row.workload)
    return f"\n{row.target.host_copies} ops in each step ran on the host ({conditions})."


def describe_departure(departure: Departure) -> str:
    """The tensor, what is wrong with it, and by how much."""
    text = f"{departure.tensor}: {departure.problem}"
    if departure.distance is None or departure.allowed is None:
        return text
    return f"{text} by {departure.distance * 100:.3g}% (allowed: {departure.allowed * 100:.3g}%)"


def _notes_on(row: Row) -> list[object]:
    interval = speed_interval(row)
    return [
        ", ".join([str(list(row.workload.input_shape)), *row.workload.labels]),
        len(row.rounds),
        row.threads,
        f"{interval[0]:.2f} to {interval[1]:.2f}" if interval else "too few runs",
        _slowest_first_step(row.target),
        _slowest_first_step(row.baseline),
    ]


def _slowest_first_step(side: Side) -> str:
    return f"{max(side.first_step_seconds):.1f}s" if side.first_step_seconds else ""
