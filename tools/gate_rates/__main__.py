"""Measures how often the gate is wrong: `python tools/gate_rates --help`, and docs/results.md."""

import random
from collections import defaultdict
from contextlib import nullcontext
from itertools import cycle, islice
from pathlib import Path

import click
import recording
import replaying
from neighbour import noisy_neighbour
from scenarios import SCENARIOS, format_rates
from whole_runs import whole_run

from bench.schedule import FIRST_PASSES, FULL_BUDGET, MOST_PASSES

_COUNT = click.IntRange(min=1)
_folder = click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
_noisy = click.option("--noisy", is_flag=True, help="Run a bursty CPU and memory hog alongside.")


@click.group(context_settings={"show_default": True})
def main() -> None:
    """Measure the gate's error rates, with torch on both sides."""


@main.command()
@_folder
@click.option("--seconds", type=_COUNT, default=900, help="How long to record.")
@_noisy
def record(folder: Path, seconds: int, noisy: bool) -> None:
    """Add real rounds to FOLDER. It can be stopped at any time, and run again for more."""
    with noisy_neighbour() if noisy else nullcontext():
        recording.record(folder, seconds)
    click.echo(_inventory(recording.recorded_pairs(folder)))


@main.command()
@_folder
@click.option("--rows", type=_COUNT, multiple=True, default=(1, 13), help="Rows in a run.")
@click.option("--runs", type=_COUNT, default=1000, help="Runs of each scenario.")
@click.option(
    "--passes",
    type=click.IntRange(FIRST_PASSES, MOST_PASSES),
    default=MOST_PASSES,
    help="The most pairs of processes that a run's budget allows.",
)
def replay(folder: Path, rows: tuple[int, ...], runs: int, passes: int) -> None:
    """Replay the stopping rule on the rounds in FOLDER."""
    pairs = recording.recorded_pairs(folder)
    if len(pairs) < passes:
        raise click.UsageError(f"{folder} holds {len(pairs)} pairs, fewer than --passes")
    click.echo(_inventory(pairs))
    rng = random.Random(0)
    for count in rows:
        outcomes = {
            scenario: [replaying.replay(pairs, scenario, count, passes, rng) for _ in range(runs)]
            for scenario in SCENARIOS
        }
        click.echo(f"\nRows in a run: {count}\n{format_rates(outcomes)}")


@main.command()
@click.option("--runs", type=_COUNT, default=20, help="Runs in all. The scenarios take turns.")
@click.option("--skip", type=click.IntRange(min=0), default=0, help="Runs that were made before.")
@click.option("--budget", type=_COUNT, default=FULL_BUDGET, help="Seconds for each benchmark.")
@_noisy
def confirm(runs: int, skip: int, budget: int, noisy: bool) -> None:
    """Make whole runs of `flowcheck bench` and `flowcheck gate`."""
    outcomes = defaultdict(list)
    with noisy_neighbour() if noisy else nullcontext():
        for scenario in islice(cycle(SCENARIOS), skip, skip + runs):
            outcomes[scenario].append(whole_run(scenario, budget))
    click.echo(format_rates(outcomes))


def _inventory(pairs: list[replaying.Pair]) -> str:
    rounds = [round_ for pair in pairs for round_ in pair]
    minutes = sum(round_.target.seconds + round_.baseline.seconds for round_ in rounds) / 60
    return f"{len(pairs)} pairs of processes, {len(rounds):,} rounds, {minutes:.1f} minutes timed"


if __name__ == "__main__":
    main()
