"""Loads what `gate`, `report` and `comment` are given: results files and Speed stats text."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from autotest.errors import CheckError
from autotest.files import read_text
from autotest.results import Conformance
from reports.results import MAX_RESULTS_BYTES, Results, parse_results
from reports.speed_stats_parser import parse_speed_stats

_SHARD = re.compile(r"(\d{1,9})/(\d{1,9})")
_JSON_START = re.compile(r'\s*\{\s*(["}]|$)')  # and not a wiki's `{code}` around a table


@dataclass(frozen=True)
class Inputs:
    """Runs in the order given. Each table of a text is a run, and so is each set of shards."""

    runs: tuple[Results, ...] = ()
    problems: tuple[str, ...] = ()
    """Shards that are missing or were given twice."""


def load_inputs(paths: Sequence[Path]) -> Inputs:
    groups: dict[Hashable, dict[int, Results]] = defaultdict(dict)
    problems = []
    runs = [(path, run) for path in paths for run in _load(path)]
    for position, (path, run) in enumerate(runs):
        index, count = _shard_of(run)
        key = _sweep_key(run.conformance, count) if run.conformance and count > 1 else position
        if index in groups[key]:
            problems.append(f"shard {index}/{count} is given twice, the second time in {path}")
            key = position  # it stays, as a run of its own, since it may hold other findings
        groups[key][index] = run
    for key, shards in groups.items():
        if not isinstance(key, int):
            problems += _missing(shards)
    return Inputs(tuple(map(_merged, groups.values())), tuple(problems))


def _load(path: Path) -> list[Results]:
    text = read_text(path, MAX_RESULTS_BYTES)
    if _JSON_START.match(text):
        return [parse_results(text, path)]
    try:
        runs = parse_speed_stats(text, datetime.fromtimestamp(path.stat().st_mtime, UTC))
    except ValueError as error:
        raise CheckError(f"{path} holds damaged Speed stats: {error}") from error
    if not runs:
        raise CheckError(f"{path} holds neither flowcheck results nor a row of Speed stats")
    return runs


def _shard_of(run: Results) -> tuple[int, int]:
    found = _SHARD.fullmatch(run.conformance.shard) if run.conformance else None
    return (int(found[1]), int(found[2])) if found else (1, 1)


def _sweep_key(shard: Conformance, count: int) -> Hashable:
    """What the shards of one sweep have in common."""
    versions = shard.target_version, shard.torch_version
    return shard.target, versions, shard.seed, shard.strict, shard.narrowing, count


def _missing(shards: dict[int, Results]) -> list[str]:
    _, count = _shard_of(next(iter(shards.values())))
    first = next((index for index in range(1, count + 1) if index not in shards), None)
    if first is None:
        return []
    others = count - len(shards) - 1
    subject = f"and {others:,} more are" if others > 0 else "is"
    return [f"shard {first}/{count} {subject} missing, or had another target, seed or options"]


def _merged(shards: dict[int, Results]) -> Results:
    runs = [shards[index] for index in sorted(shards)]
    if len(runs) == 1:
        return runs[0]
    _, count = _shard_of(runs[0])
    parts = [run.conformance for run in runs if run.conformance]
    whole = replace(
        parts[0],
        forms=tuple(form for part in parts for form in part.forms),
        shard="" if len(shards) == count else f"{','.join(map(str, sorted(shards)))}/{count}",
        interrupted=any(part.interrupted for part in parts),
        left_out={name: why for part in parts for name, why in part.left_out.items()},
    )
    return replace(runs[0], created=max(run.created for run in runs), conformance=whole)
