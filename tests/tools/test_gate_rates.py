import subprocess
import sys
from pathlib import Path

from bench.hardware import Hardware
from bench.results import Round, Row, Span, Speed, Workload
from reports.results import Results, TargetRecord, write_results

TOOL = Path(__file__).parents[2] / "tools" / "gate_rates"


def test_replaying_rounds_with_no_noise_gives_each_scenario_its_verdict(tmp_path):
    row = Row(Workload("toy"), (Round(Span(1, 1), Span(1, 1)),) * 10)
    target = TargetRecord("torch", "torch")
    pair = Results(
        torch_version="", target=target, seed=0, hardware=Hardware(), speed=Speed((row,))
    )
    for index in range(6):
        write_results(pair, tmp_path / f"{index}.json")

    command = [sys.executable, TOOL, "replay", tmp_path, "--rows=2", "--runs=3", "--passes=6"]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout

    failed_unchecked_inconclusive_passed = [line.split()[5:9] for line in output.splitlines()[-3:]]
    assert failed_unchecked_inconclusive_passed == [
        ["0.0%", "0.0%", "100.0%", "0.0%"],
        ["0.0%", "0.0%", "0.0%", "100.0%"],
        ["100.0%", "0.0%", "0.0%", "0.0%"],
    ]
