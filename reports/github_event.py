"""The event that started a GitHub Actions job, as far as it tells which pull request is meant."""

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


def read_event(path: Path) -> Event:
    try:
        payload = _Payload.model_validate_json(read_text(path, _MAX_EVENT_BYTES))
    except ValidationError as error:
        raise CheckError(f"{path} is not a GitHub event: {describe_invalid(error)}") from error
    if run := payload.workflow_run:
        return Event(sha=run.head_sha, head=f"{run.owner}:{run.head_branch}", run_url=run.html_url)
    if pull := payload.pull_request:
        return Event(pull.number, pull.sha)
    return Event()
