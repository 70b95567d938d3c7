"""`flowcheck comment`: one Speed stats comment on each pull request."""

from __future__ import annotations

import os
import re
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from autotest.errors import CheckError
from flowcheck.commands.gate import baseline_option, files_argument
from flowcheck.commands.report import load_report
from flowcheck.options import config_option

if TYPE_CHECKING:
    from reports.github import GitHub

_say = partial(click.echo, err=True)


def _require_repository(_: click.Context, __: click.Parameter, name: str | None) -> str | None:
    if name is not None and not re.fullmatch(r"[\w-]+/(?!\.+$)[\w.-]+", name, re.ASCII):
        raise click.BadParameter(f"{name!r} is not OWNER/NAME.")
    return name


def _require_link(_: click.Context, __: click.Parameter, url: str | None) -> str | None:
    if url and not re.fullmatch(r"https?://\S{1,2000}", url):
        raise click.BadParameter("it must be an http or https address of at most 2,000 characters.")
    return url


@click.command()
@files_argument
@click.option(
    "--repo",
    envvar="GITHUB_REPOSITORY",
    callback=_require_repository,
    metavar="OWNER/NAME",
    help="The repository (default: $GITHUB_REPOSITORY).",
)
@click.option(
    "--pr",
    type=click.IntRange(min=1),
    metavar="N",
    help="The pull request (default: that of the job's event).",
)
@click.option("--dry-run", is_flag=True, help="Print the comment, and send nothing.")
@baseline_option
@click.option(
    "--report-url",
    callback=_require_link,
    metavar="URL",
    help="Where the full report is (default: the page of the workflow run).",
)
@click.option("--job", default="", metavar="NAME", help="The job to name if the gate fails.")
@click.option(
    "--remove-label",
    "labels",
    multiple=True,
    metavar="NAME",
    help="A label to remove if the gate fails, such as automerge. It may be repeated.",
)
@click.option(
    "--author",
    metavar="LOGIN",
    help="The token's account, such as my-app[bot] (default: its user, or github-actions[bot]).",
)
@click.option(
    "--max-wait",
    type=click.IntRange(min=0),
    default=300,
    metavar="SECONDS",
    help="Longest wait for rate limits and retries, in all (default: 300).",
)
@config_option
def comment(
    files: tuple[Path, ...],
    repo: str | None,
    pr: int | None,
    dry_run: bool,
    baselines: tuple[Path, ...],
    report_url: str | None,
    job: str,
    labels: tuple[str, ...],
    author: str | None,
    max_wait: int,
    config_path: Path | None,
) -> None:
    """Post the results on a pull request, or update the comment that is there.

    The token is $GITHUB_TOKEN or $GH_TOKEN. The exit status is 0 once the comment is there,
    whatever its verdict.
    """
    from bench.gate_verdict import Status
    from reports.comment import Circumstances, format_comment
    from reports.github_event import current_event
    from reports.github_token import find_token, redacted

    report = load_report(files, baselines, config_path)
    if report.is_empty:
        raise CheckError("the results are empty, so there is nothing to post")
    if report.verdict.status is not Status.FAILED:
        job, labels = "", ()
    event, token = current_event(), find_token()
    about = Circumstances(job, sha=event.sha, report_url=report_url or event.run_url)
    if dry_run:
        text = format_comment(report, replace(about, removed_labels=labels))
        click.echo(redacted(text, token).encode(), nl=False)
        return

    from reports.comment_posting import advice_on_refusal, find_pull_request, post

    if repo is None:
        raise click.UsageError("give the repository with --repo OWNER/NAME")
    with advice_on_refusal():
        pull = find_pull_request(_connect(token, max_wait), repo, pr, event)
        if pull is None:
            _say("No open pull request is at this run's commit any more, so nothing was posted.")
            return
        click.echo(post(pull, report, about, labels, author))


def _connect(token: str, max_wait: int) -> GitHub:
    from reports.github import GitHub

    if not token:
        raise CheckError("set GITHUB_TOKEN to a token that may comment, or use --dry-run")
    api = os.environ.get("GITHUB_API_URL") or "https://api.github.com"
    return GitHub(api, token, max_wait, _say)
