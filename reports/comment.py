"""The text of the Speed stats comment on a pull request."""

import re
from dataclasses import dataclass
from urllib.parse import quote

from reports.markdown import ROOMS, Frame, code, drafts, first_to_fit
from reports.report import Report

# GitHub takes 65,536 characters. Bytes are the safe way to count, and the marker needs room too.
MOST_BYTES = 64_000
_READABLE_ROOMS = ROOMS[2:]
_SHA_SHOWN = 7


@dataclass(frozen=True)
class Circumstances:
    """What the comment says beyond the results. Whatever is empty is left out."""

    failed_job: str = ""
    removed_labels: tuple[str, ...] = ()
    sha: str = ""
    report_url: str = ""


def format_comment(report: Report, about: Circumstances, most_bytes: int = MOST_BYTES) -> str:
    frame = Frame(
        title="Speed stats",
        notice=" ".join(_notices(about)),
        without_baseline="The base branch has no stored results yet, so no change is shown.",
        footer=" · ".join(_references(about)),
    )
    return first_to_fit(map(_without_mentions, drafts(report, frame, _READABLE_ROOMS)), most_bytes)


def _notices(about: Circumstances) -> list[str]:
    failure = [f"The job {code(about.failed_job)} failed."] if about.failed_job else []
    return failure + [f"The label {code(each)} was removed." for each in about.removed_labels]


def _references(about: Circumstances) -> list[str]:
    references = []
    if about.report_url:
        references.append(f"[Full report]({quote(about.report_url, safe=':/?&=#%')})")
    if about.sha:
        references.append(f"Commit {code(about.sha[:_SHA_SHOWN])}")
    return references


def _without_mentions(text: str) -> str:
    """Other bots read a comment's raw text, and obey `@name command` even in a code block."""
    return re.sub(r"@(?=\w)", "@\N{ZERO WIDTH SPACE}", text)
