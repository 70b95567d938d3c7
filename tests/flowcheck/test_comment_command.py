"""`flowcheck comment`, against a stand-in for GitHub on this machine."""

import json
import os
from pathlib import Path

import pytest
import sample_results as sample
from click.testing import CliRunner
from fake_github import NUMBER, REPOSITORY, SHA, TOKEN, FakeGitHub, Fault

from flowcheck.cli import main
from reports.results import write_results

WHERE = "--repo", REPOSITORY, "--pr", str(NUMBER)
ON_FAILURE = "--job", "speed", "--remove-label", "auto merge/now", "--remove-label", "absent"


@pytest.fixture(autouse=True)
def server(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("flowcheck.toml").write_text("[[gate]]\nmin_relative_speed = 1.0\n")
    write_results(sample.timed(2.0), Path("fast.json"))
    write_results(sample.timed(0.5), Path("slow.json"))
    for name in [name for name in os.environ if name.startswith(("GITHUB_", "GH_"))]:
        monkeypatch.delenv(name)
    with FakeGitHub() as server:
        monkeypatch.setenv("GITHUB_API_URL", server.url)
        monkeypatch.setenv("GITHUB_TOKEN", TOKEN)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server


def comment(*arguments, event=None, **env):
    if event:
        Path("event.json").write_text(json.dumps(event))
        env.update(GITHUB_EVENT_PATH="event.json", GITHUB_REPOSITORY=REPOSITORY)
    result = CliRunner().invoke(main, ["comment", *arguments], env=env)
    assert TOKEN not in result.output
    return result


def workflow_run(sha=SHA, owner="fork"):
    run = {"head_sha": sha, "head_branch": "faster", "html_url": "https://ci.invalid/runs/1"}
    return {"workflow_run": {**run, "head_repository": {"owner": {"login": owner}}}}


def only_body(server):
    [stored] = server.comments
    return stored["body"]


def test_a_second_run_edits_the_comment(server):
    assert comment("fast.json", *WHERE).exit_code == 0
    assert "The gate passed" in only_body(server)
    assert comment("slow.json", *WHERE, "--baseline", "fast.json").exit_code == 0
    assert "The gate failed" in only_body(server) and "-75.0%" in only_body(server)


def test_a_dry_run_prints_the_comment_and_sends_nothing(server):
    printed = comment("fast.json", "--dry-run", GITHUB_TOKEN=None).output
    assert server.requests == []
    comment("fast.json", *WHERE)
    assert only_body(server).partition("\n")[2] == printed


def test_a_token_in_the_results_is_hidden(server):
    write_results(sample.of_every_kind(f" {TOKEN} ghp_anotherJobsToken"), Path("leak.json"))
    comment("leak.json", *WHERE)
    for text in (only_body(server), comment("leak.json", "--dry-run").output):
        assert "values *** ***" in text and "anotherJobs" not in text


@pytest.mark.parametrize(
    "sections", [{}, {"speed": sample.Speed()}, {"conformance": sample.conformance()}]
)
def test_empty_results_are_never_posted(server, sections):
    write_results(sample.results(**sections), Path("empty.json"))
    result = comment("empty.json", *WHERE)
    assert (result.exit_code, server.requests) == (2, [])
    assert "nothing to post" in result.output


def test_a_failure_names_the_job_and_removes_the_label(server):
    server.labels = ["auto merge/now", "bug"]
    comment("fast.json", *WHERE, *ON_FAILURE)
    assert len(server.labels) == 2 and "job" not in only_body(server)
    assert comment("slow.json", *WHERE, *ON_FAILURE).exit_code == 0
    assert server.labels == ["bug"]
    assert "The job `speed` failed. The label `auto merge/now` was removed.\n" in only_body(server)


def test_an_empty_label_removes_nothing(server):
    assert comment("slow.json", *WHERE, "--remove-label", "").exit_code == 0
    assert server.count("DELETE") == 0


def test_a_label_that_stays_does_not_cost_the_comment(server):
    server.faults = [Fault("DELETE", 403, path="/labels")]
    assert comment("slow.json", *WHERE, *ON_FAILURE).exit_code == 2
    assert "was removed" not in only_body(server)


def test_a_read_only_token_gets_advice_and_no_retry(server):
    server.is_read_only = True
    result = comment("fast.json", *WHERE)
    assert (result.exit_code, server.count("POST")) == (2, 1)
    assert "pull-requests: write" in result.output and "workflow_run" in result.output


@pytest.mark.parametrize(("limit", "posts"), [(65_536, 1), (5000, 2)])
def test_huge_results_fit_the_size_limit(server, limit, posts):
    server.most_characters = limit
    write_results(sample.timed(*[0.5] * 1000), Path("huge.json"))
    assert comment("huge.json", *WHERE).exit_code == 0
    assert "1,000 failed" in only_body(server) and server.count("POST") == posts


def test_another_app_is_told_to_name_itself(server):
    server.login = "my-app[bot]"
    assert "--author" in comment("fast.json", *WHERE).output
    assert comment("slow.json", *WHERE, "--author", "my-app[bot]").exit_code == 0
    assert "The gate failed" in only_body(server)


def test_a_pull_request_event_gives_the_number(server):
    comment("fast.json", event={"pull_request": {"number": NUMBER, "head": {"sha": SHA}}})
    assert f"Commit `{SHA[:7]}`" in only_body(server)


def test_a_workflow_run_finds_its_pull_request(server):
    comment("fast.json", event=workflow_run())
    assert "[Full report](https://ci.invalid/runs/1)" in only_body(server)


@pytest.mark.parametrize(
    ("event", "arguments", "status"),
    [
        (workflow_run(sha="0" * 40), (), 0),
        (workflow_run(owner="another-fork"), (), 0),
        (workflow_run(sha="0" * 40), WHERE, 2),
    ],
)
def test_a_run_of_another_commit_or_fork_changes_nothing(server, event, arguments, status):
    server.labels = ["auto merge/now"]
    assert comment("slow.json", *arguments, *ON_FAILURE, event=event).exit_code == status
    assert (server.comments, server.labels) == ([], ["auto merge/now"])


@pytest.mark.parametrize(
    ("arguments", "env", "message"),
    [
        (WHERE, {"GITHUB_TOKEN": None}, "set GITHUB_TOKEN"),
        (WHERE, {"GITHUB_TOKEN": "wrong"}, "wrong, or has expired"),
        (WHERE, {"GITHUB_TOKEN": f"{TOKEN}\nX: 1"}, "holds a space"),
        (WHERE[:2], {}, "--pr N"),
        (WHERE[2:], {}, "--repo OWNER/NAME"),
        (("--repo", "owner/..", "--pr", "1"), {}, "is not OWNER/NAME"),
        (("--repo", REPOSITORY, "--pr", "999"), {}, "Check the repository and the number"),
        ((*WHERE, "--report-url", "javascript:1"), {}, "http or https"),
    ],
)
def test_a_mistake_is_named(server, arguments, env, message):
    result = comment("fast.json", *arguments, **env)
    assert (result.exit_code, server.comments) == (2, [])
    assert message in result.output
