"""Whole runs of `flowcheck bench` and `flowcheck gate`, as a user's CI makes them."""

import subprocess
import sys
import tempfile
from pathlib import Path

import click
import tomli_w
from recording import MODEL
from scenarios import Outcome, Scenario

from bench.gate_verdict import Status
from flowcheck.exit_status import ExitStatus
from reports.results import read_results


def whole_run(scenario: Scenario, budget: float) -> Outcome:
    config = {
        "target": {"module": "slower_torch" if scenario.is_slower else "torch"},
        "gate": [{"min_relative_speed": scenario.min_relative_speed}],
    }
    with tempfile.TemporaryDirectory() as folder:
        config_path, results_path = Path(folder, "flowcheck.toml"), Path(folder, "speed.json")
        config_path.write_text(tomli_w.dumps(config))
        bench = _flowcheck(
            config_path, "bench", MODEL, f"--budget={budget}", f"--json={results_path}"
        )
        if bench.returncode:
            raise click.ClickException(f"the benchmark failed:\n{bench.stdout}{bench.stderr}")
        gate = _flowcheck(config_path, "gate", str(results_path))
        speed = read_results(results_path).speed
    status = Status[ExitStatus(gate.returncode).name]
    if f"{status.mark} Relative speed" not in bench.stdout:
        raise click.ClickException(f"bench and gate disagree:\n{bench.stdout}{gate.stdout}")
    assert speed
    [row] = speed.rows
    passes = len({round_.process for round_ in row.rounds + row.disturbed})
    click.echo(f"{scenario.name}, {passes} passes:{gate.stdout.splitlines()[1]}", err=True)
    return Outcome(status, passes)


def _flowcheck(config: Path, *arguments: str) -> "subprocess.CompletedProcess[str]":
    command = [sys.executable, "-m", "flowcheck", *arguments, f"--config={config}"]
    # A target is looked for in the working folder.
    return subprocess.run(command, cwd=Path(__file__).parent, capture_output=True, text=True)
