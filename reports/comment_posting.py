"""The bot's steps: find the pull request, remove its labels, and publish the comment."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from http import HTTPStatus

from autotest.errors import CheckError
from reports.comment import Circumstances, format_comment
from reports.github import GitHub, Refused
from reports.github_event import Event
from reports.github_pulls import Comment, PullRequest, open_pull_at, own_login
from reports.report import Report

_BRIEF_BYTES = 4000
_ADVICE: dict[int, str] = {
    HTTPStatus.UNAUTHORIZED: "The token is wrong, or has expired.",
    HTTPStatus.FORBIDDEN: (
        "The token needs `pull-requests: write`. A fork's pull request gets a read-only token, so "
        "post from a workflow_run job, such as the one that `flowcheck init` writes."
    ),
    HTTPStatus.NOT_FOUND: "Check the repository and the number, and that the token can see them.",
}


@contextmanager
def advice_on_refusal() -> Iterator[None]:
    try:
        yield
    except Refused as error:
        raise CheckError(f"{error}\n{_ADVICE.get(error.status, '')}".strip()) from None


def find_pull_request(
    github: GitHub, repository: str, number: int | None, event: Event
) -> PullRequest | None:
    """None if the results come from another run, whose pull request has closed or moved on."""
    if event.head and number is None:
        number = open_pull_at(github, repository, event.head, event.sha)
        return PullRequest(github, repository, number) if number else None
    number = number or event.number
    if number is None:
        raise CheckError("give the pull request with --pr N")
    pull = PullRequest(github, repository, number)
    if event.head and pull.head_sha() != event.sha:
        raise CheckError(f"pull request {number} is not at the commit that the run checked")
    return pull


def post(
    pull: PullRequest,
    report: Report,
    about: Circumstances,
    labels: Sequence[str],
    author: str | None,
) -> str:
    """Returns what was done. The comment is published even if a label cannot be removed."""
    author = author or own_login(pull.github)
    removed = []
    try:
        for label in labels:
            if pull.remove_label(label):
                removed.append(label)
    finally:
        comment = _publish(pull, report, replace(about, removed_labels=tuple(removed)), author)
    if comment.user and comment.user.login.lower() != author.lower():
        raise CheckError(
            f"the comment was posted as {comment.user.login!r}, not as {author!r}. "
            "Give that name with --author, or each run will post another"
        )
    return f"Comment {comment.id} on {pull.repository}#{pull.number} is up to date."


def _publish(pull: PullRequest, report: Report, about: Circumstances, author: str) -> Comment:
    try:
        return pull.publish(format_comment(report, about), author)
    except Refused as error:
        # The limit on a comment's size is not documented, so a server may have a lower one.
        if error.status != HTTPStatus.UNPROCESSABLE_ENTITY:
            raise
    return pull.publish(format_comment(report, about, _BRIEF_BYTES), author)
