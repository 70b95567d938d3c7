"""The client, against a stand-in for GitHub on this machine."""

import socket
import time
from types import SimpleNamespace

import pytest
from fake_github import ACTIONS, NUMBER, REPOSITORY, TOKEN, FakeGitHub, Fault

from autotest.errors import CheckError
from reports import github
from reports.github import GitHub
from reports.github_pulls import MARKER, PullRequest, own_login

NOW = 1_800_000_000


@pytest.fixture
def server():
    with FakeGitHub() as server:
        yield server


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    waits = []
    monkeypatch.setattr(github, "time", SimpleNamespace(sleep=waits.append, time=lambda: NOW))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return waits


def publish(server, text="new", token=TOKEN):
    client = GitHub(server.url, token, 300, print)
    return PullRequest(client, REPOSITORY, NUMBER).publish(text, own_login(client))


def bodies(server):
    return [comment["body"].removeprefix(f"{MARKER}\n") for comment in server.comments]


@pytest.mark.parametrize("login", [ACTIONS, "a-person"])
def test_one_comment_is_posted_and_then_edited(server, login):
    server.login = login
    for text in ("first", "second", "second"):
        publish(server, text)
    assert bodies(server) == ["second"]
    assert (server.count("POST"), server.count("PATCH")) == (1, 1)


def test_its_comment_is_found_among_250(server):
    for number in range(250):
        server.add_comment(*((ACTIONS, f"{MARKER}\nold") if number == 240 else ("someone", "+1")))
    publish(server)
    assert bodies(server) == ["+1"] * 240 + ["new"] + ["+1"] * 9
    assert server.count("GET") == 1 + 3


@pytest.mark.parametrize(
    ("login", "body"),
    [
        ("someone", f"{MARKER}\nforged"),
        ("github-actions", f"{MARKER}\nforged"),
        ("another-app[bot]", f"{MARKER}\nforged"),
        (None, f"{MARKER}\nfrom a deleted account"),
        (ACTIONS, f"Another workflow quotes {MARKER}"),
    ],
)
def test_an_imitation_is_left_alone(server, login, body):
    imitation = server.add_comment(login, body)
    publish(server)
    assert imitation["body"] == body
    assert bodies(server)[1:] == ["new"]


@pytest.mark.parametrize("method", ["GET", "POST", "PATCH"])
@pytest.mark.parametrize("status", [403, 429])
@pytest.mark.parametrize(
    ("headers", "wait"),
    [
        ({"retry-after": 7, "x-ratelimit-remaining": 0, "x-ratelimit-reset": NOW + 99}, 7),
        ({"x-ratelimit-remaining": 0, "x-ratelimit-reset": NOW + 20}, 21),
        ({"x-ratelimit-remaining": 0, "x-ratelimit-reset": NOW - 20}, 1),
        ({"x-ratelimit-remaining": 500, "x-ratelimit-reset": NOW + 20}, 60),
    ],
)
def test_a_rate_limit_is_waited_out(server, waits, method, status, headers, wait):
    if method == "PATCH":
        server.add_comment(ACTIONS, MARKER)
    server.faults = [Fault(method, status, headers, "You have exceeded a secondary rate limit")]
    publish(server)
    assert (bodies(server), waits) == (["new"], [wait])


@pytest.mark.parametrize(("seconds", "waited"), [(3600, []), (120, [120, 120])])
def test_waits_are_bounded_in_sum(server, waits, seconds, waited):
    server.faults = [Fault("POST", 429, {"retry-after": seconds}, times=99)]
    with pytest.raises(CheckError, match=f"429.*a wait of {seconds} s more"):
        publish(server)
    assert waits == waited


@pytest.mark.parametrize("status", [502, 0])
@pytest.mark.parametrize(("was_stored", "posts"), [(True, 1), (False, 2)])
def test_a_failed_post_is_repeated_only_if_it_was_lost(server, status, was_stored, posts):
    server.faults = [Fault("POST", status, takes_effect=was_stored)]
    publish(server)
    assert (bodies(server), server.count("POST")) == (["new"], posts)


def test_a_post_that_comes_into_view_late_leaves_one_comment(server):
    server.faults = [Fault("POST", 502, takes_effect=True)]
    server.lag = 1
    publish(server)
    assert (bodies(server), server.count("POST")) == (["new"], 2)


def test_a_failed_edit_is_repeated(server):
    server.add_comment(ACTIONS, MARKER)
    server.faults = [Fault("PATCH", 502)]
    publish(server)
    assert (bodies(server), server.count("POST")) == (["new"], 0)


def test_an_outage_ends_after_a_few_tries(server, waits):
    server.faults = [Fault("GET", 503, times=99)]
    with pytest.raises(CheckError, match="gave up after 6 tries"):
        publish(server)
    assert (waits, server.comments) == ([1, 2, 4, 8, 16], [])


def test_a_silent_server_times_out(monkeypatch):
    monkeypatch.setattr(github, "TIMEOUT_SECONDS", 0.02)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        client = GitHub(f"http://127.0.0.1:{silent.getsockname()[1]}", TOKEN, 0, print)
        started = time.monotonic()
        with pytest.raises(CheckError, match=r"no answer.*Timeout"):
            own_login(client)
    assert time.monotonic() - started < 20


def test_a_redirect_on_the_same_host_keeps_the_method(server):
    server.faults = [
        Fault("POST", 307, {"location": f"/repos/{REPOSITORY}/issues/{NUMBER}/comments"})
    ]
    publish(server)
    assert bodies(server) == ["new"]


@pytest.mark.parametrize("way", ["link", "GET", "POST"])
def test_the_token_does_not_leave_the_host(server, way):
    for _ in range(101):
        server.add_comment("someone", "+1")
    with FakeGitHub() as elsewhere:
        if way == "link":
            server.next_page_at = elsewhere.url
        else:
            server.faults = [Fault(way, 307, {"location": f"{elsewhere.url}/comments"})]
        with pytest.raises(CheckError, match="the token was not sent there"):
            publish(server)
        assert elsewhere.requests == []
    assert len(server.comments) == 101


def test_the_token_is_never_shown(server, capsys):
    publish(server, f"a message with {TOKEN}")
    assert bodies(server) == ["a message with ***"]
    server.faults = [Fault("GET", 500, message=f"echo of {TOKEN}", times=99)]
    with pytest.raises(CheckError) as failure:
        publish(server)
    assert "echo of ***" in str(failure.value)
    assert TOKEN not in capsys.readouterr().out


def test_netrc_does_not_replace_the_token(server, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("machine 127.0.0.1 login someone password other\n")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    assert publish(server).user.login == ACTIONS


@pytest.mark.parametrize(
    "api", ["http://plain.invalid", "ftp://127.0.0.1", "127.0.0.1", "http://["]
)
def test_an_unencrypted_address_is_refused_before_any_request(api):
    with pytest.raises(CheckError, match="must start with https"):
        GitHub(api, TOKEN, 0, print)
