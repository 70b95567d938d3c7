"""What a benchmark has found so far. It can be read at any moment, as after an interruption."""

from collections import defaultdict
from collections.abc import Sequence

from bench.jobs import Details, Job, build_row
from bench.noise import without_stalls
from bench.results import Agreement, Round, Row, Side, Speed, Untimed


class Samples:
    """Everything is kept by job, and comes out in the order of the jobs."""

    def __init__(self, jobs: Sequence[Job], keeps_every_round: bool) -> None:
        self._jobs = jobs
        self._keeps_every_round = keeps_every_round
        self.rounds: dict[Job, list[Round]] = defaultdict(list)
        self.details: dict[Job, list[Details]] = defaultdict(list)
        self.threads: dict[Job, int] = {}
        self._agreements: dict[Job, Agreement] = {}
        self._untimed: dict[Job, Untimed] = {}

    def give_up(self, job: Job, reason: str, failed: bool = False) -> None:
        self._untimed[job] = Untimed(job.workload, reason, failed)

    def is_sound(self, job: Job) -> bool:
        """Whether nothing speaks against timing the job."""
        agreement = self._agreements.get(job)
        return job not in self._untimed and not (agreement and agreement.departures)

    def add_agreement(self, job: Job, agreement: Agreement) -> None:
        self._agreements[job] = agreement
        if not agreement.departures:
            return
        # A row with no check of its own relies on the others of its benchmark.
        for other in self._jobs:
            if not other.needs_check and other.workload.bench == job.workload.bench:
                self.give_up(other, "another row of this benchmark disagrees with PyTorch")

    def rows(self) -> dict[Job, Row]:
        timed = [job for job in self._jobs if self.rounds[job] and self.is_sound(job)]
        return {job: self._row(job) for job in timed}

    def speed(self, interrupted: bool) -> Speed:
        untimed = tuple(self._untimed[job] for job in self._jobs if job in self._untimed)
        return Speed(
            rows=tuple(self.rows().values()),
            agreements=tuple(self._agreements.values()),
            failure=next((each.reason for each in untimed if each.failed), ""),
            untimed=untimed,
            interrupted=interrupted,
        )

    def _row(self, job: Job) -> Row:
        details = self.details[job] or [Details(Side(job.variants[0]), Side(job.variants[1]))]
        row = build_row(job, self.rounds[job], details, self.threads[job])
        return row if self._keeps_every_round else without_stalls(row)
