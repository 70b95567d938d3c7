"""What Speed stats text has no place for: missing rows, uncertainty, memory and compile time."""

from tabulate import tabulate

from bench.intervals import speed_interval
from bench.results import Agreement, Departure, Row, Side, Speed
from reports.speed_stats import describe_workload

_DEPARTURES_SHOWN = 8
_MEBIBYTE = 2**20


def format_problems(speed: Speed, target_name: str) -> list[str]:
    """A paragraph for each row that was asked for and is not in the table."""
    departing = [agreement for agreement in speed.agreements if agreement.departures]
    problems = [format_disagreement(agreement, target_name) for agreement in departing]
    for untimed in speed.untimed:
        outcome = "Failed" if untimed.failed else "Not timed"
        problems.append(f"{outcome}: {describe_workload(untimed.workload)}: {untimed.reason}")
    return problems


def format_disagreement(agreement: Agreement, target_name: str) -> str:
    """Name what departs, starting with the tensor that was computed first."""
    workload, departures = agreement.workload, agreement.departures
    lines = [
        f"{target_name} does not agree with PyTorch on {describe_workload(workload)}, "
        "so it was not timed.",
        f"{len(departures)} of {agreement.tensors_compared} tensors depart:",
        *(f"  {describe_departure(departure)}" for departure in departures[:_DEPARTURES_SHOWN]),
    ]
    if len(departures) > _DEPARTURES_SHOWN:
        lines.append(f"  and {len(departures) - _DEPARTURES_SHOWN} more")
    return "\n".join(lines)


def format_notes(speed: Speed, target_name: str) -> str:
    """What was checked, and for each row its samples, interval, peak memory and first step."""
    compared = sum(each.tensors_compared for each in speed.agreements if not each.departures)
    headers = ["row", "rounds", "threads", "95% interval", "peak MiB", "first step"]
    return (
        f"Both sides agreed on {compared} tensors before they were timed.\n\n"
        f"{tabulate([_notes_on(row) for row in speed.rows], headers)}\n"
        f"Pairs are {target_name} / PyTorch. Threads and memory are those of one rank.\n"
        "The slowest first step includes compiling, and is not in the times above."
        f"{''.join(map(_host_copies, speed.rows))}"
    )


def describe_departure(departure: Departure) -> str:
    """The tensor, what is wrong with it, and by how much."""
    text = f"{departure.tensor}: {departure.problem}"
    if departure.distance is None or departure.allowed is None:
        return text
    return f"{text} by {departure.distance * 100:.3g}% (allowed: {departure.allowed * 100:.3g}%)"


def _host_copies(row: Row) -> str:
    if not row.target.host_copies:
        return ""
    name = describe_workload(row.workload)
    return f"\n{row.target.host_copies} ops in each step of {name} ran on the host."


def _notes_on(row: Row) -> list[object]:
    interval = speed_interval(row)
    return [
        describe_workload(row.workload),
        f"{len(row.rounds)} (+{len(row.disturbed)} disturbed)"
        if row.disturbed
        else len(row.rounds),
        row.threads,
        f"{interval[0]:.2f} to {interval[1]:.2f}" if interval else "too few runs",
        f"{_peak_memory(row.target)} / {_peak_memory(row.baseline)}",
        f"{_slowest_first_step(row.target)} / {_slowest_first_step(row.baseline)}",
    ]


def _peak_memory(side: Side) -> str:
    peak = side.peak_memory_bytes
    return "-" if peak is None else f"{peak / _MEBIBYTE:.0f}"


def _slowest_first_step(side: Side) -> str:
    return f"{max(side.first_step_seconds):.1f}s" if side.first_step_seconds else "-"
