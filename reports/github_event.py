"""The event that started a GitHub Actions job, as far as it tells which pull request is meant."""

import os
from dataclasses import dataclass
from pathlib import Path

from pydantic import AliasPath, BaseModel, Field, ValidationError

from autotest.errors import CheckError
from autotest.files import describe_invalid, read_text

_MAX_EVENT_BYTES = 32 * 2**20


class _PullRequest(BaseModel):
    number: int
    sha: str = Field("", validation_alias=AliasPath("head", "sha"))


class _WorkflowRun(BaseModel):
    head_sha: str = Field(min_length=1)
    head_branch: str | None = None
    owner: str = Field("", validation_alias=AliasPath("head_repository", "owner", "login"))
    html_url: str = ""


class _Payload(BaseModel):
    pull_request: _PullRequest | None = None
    workflow_run: _WorkflowRun | None = None


@dataclass(frozen=True)
class Event:
    """Whatever is not known is empty."""

    number: int | None = None
    sha: str = ""
    head: str = ""
    """`OWNER:BRANCH`, if the results come from another run. For a fork, that has no number."""
    run_url: str = ""


def current_event() -> Event:
    """Outside GitHub Actions, nothing is known."""
    path = os.environ.get("GITHUB_EVENT_PATH")
    payload = _read(Path(path)) if path else _Payload()
    if run := payload.workflow_run:
        return Event(sha=run.head_sha, head=f"{run.owner}:{run.head_branch}", run_url=run.html_url)
    if pull := payload.pull_request:
        return Event(pull.number, pull.sha, run_url=_own_run_url())
    return Event(run_url=_own_run_url())


def _read(path: Path) -> _Payload:
    try:
        return _Payload.model_validate_json(read_text(path, _MAX_EVENT_BYTES))
    except ValidationError as error:
        raise CheckError(f"{path} is not a GitHub event: {describe_invalid(error)}") from error


def _own_run_url() -> str:
    parts = [os.environ.get(f"GITHUB_{name}") for name in ("SERVER_URL", "REPOSITORY", "RUN_ID")]
    return "{}/{}/actions/runs/{}".format(*parts) if all(parts) else ""
