"""A local stand-in for the parts of GitHub's REST API that the bot uses."""

import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

TOKEN = "ghs_standInToken0123456789"
REPOSITORY = "owner/name"
NUMBER = 7
SHA = "1a2b3c4d" * 5
ACTIONS = "github-actions[bot]"
FORBIDDEN = 403, {"message": "Resource not accessible by integration"}
NOT_FOUND = 404, {"message": "Not Found"}


@dataclass
class Fault:
    """Replaces the answer to the next requests of a method. Status 0 drops the connection."""

    method: str
    status: int
    headers: dict = field(default_factory=dict)
    message: str = "Server Error"
    takes_effect: bool = False
    times: int = 1
    path: str = "/comments"


class FakeGitHub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.login = ACTIONS
        self.is_read_only = False
        self.most_characters = 65_536
        self.comments = []
        self.labels = []
        self.head = {"label": "fork:faster", "sha": SHA}
        self.faults = []
        self.requests = []
        self.next_page_at = self.url
        self.lag = 0  # how many listings leave out the newest comment

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def add_comment(self, login, body):
        number = max((comment["id"] for comment in self.comments), default=1000) + 1
        self.comments.append({"id": number, "user": login and {"login": login}, "body": body})
        return self.comments[-1]

    def count(self, method):
        return sum(each == method for each, _ in self.requests)

    def answer(self, method, path, query, content):
        if path == "/user":
            return FORBIDDEN if self.login.endswith("[bot]") else (200, {"login": self.login})
        if method != "GET" and self.is_read_only:
            return FORBIDDEN
        if len(content.get("body", "")) > self.most_characters:
            return 422, {"message": "Validation Failed"}
        route = f"{method} {path.removeprefix(f'/repos/{REPOSITORY}')}"
        pull = {"number": NUMBER, "head": self.head}
        if route == f"GET /pulls/{NUMBER}":
            return 200, pull
        if route == "GET /pulls":
            return 200, [pull] if query["head"] == self.head["label"] else []
        if route == f"GET /issues/{NUMBER}/comments":
            return self._page(path, query)
        if route == f"POST /issues/{NUMBER}/comments":
            return 201, self.add_comment(self.login, content["body"])
        if found := re.fullmatch(r"(PATCH|DELETE) /issues/comments/(\d+)", route):
            return self._change(int(found[2]), content.get("body"))
        if found := re.fullmatch(rf"DELETE /issues/{NUMBER}/labels/([^/]+)", route):
            return self._remove_label(unquote(found[1]))
        return NOT_FOUND

    def _page(self, path, query):
        shown = self.comments
        if self.lag and shown:
            shown, self.lag = shown[:-1], self.lag - 1
        size, page = min(int(query.get("per_page", 30)), 100), int(query.get("page", 1))
        following = f"{self.next_page_at}{path}?{urlencode({**query, 'page': page + 1})}"
        headers = {"link": f'<{following}>; rel="next"'} if page * size < len(shown) else {}
        return 200, shown[(page - 1) * size : page * size], headers

    def _change(self, number, body):
        """Write access allows changing anyone's comment, so only the client can refrain."""
        comment = next((each for each in self.comments if each["id"] == number), None)
        if comment is None:
            return NOT_FOUND
        if body is None:
            self.comments.remove(comment)
            return 204, None
        comment["body"] = body
        return 200, comment

    def _remove_label(self, label):
        if label not in self.labels:
            return 404, {"message": "Label does not exist"}
        self.labels.remove(label)
        return 200, [{"name": each} for each in self.labels]


class _Handler(BaseHTTPRequestHandler):
    def respond(self):
        github, url = self.server, urlsplit(self.path)
        content = json.loads(self.rfile.read(int(self.headers.get("content-length", 0))) or "{}")
        github.requests.append((self.command, url.path))
        if self.headers.get("authorization") != f"Bearer {TOKEN}":
            return self.reply(401, {"message": "Bad credentials"})
        request = self.command, url.path, dict(parse_qsl(url.query)), content
        for fault in github.faults:
            if fault.times and fault.method == self.command and fault.path in url.path:
                fault.times -= 1
                if fault.takes_effect:
                    github.answer(*request)
                return self.reply(fault.status, {"message": fault.message}, fault.headers)
        return self.reply(*github.answer(*request))

    do_GET = do_POST = do_PATCH = do_DELETE = respond

    def reply(self, status, document, headers=None):
        if not status:
            return
        body = b"" if document is None else json.dumps(document).encode()
        self.send_response(status)
        for name, value in {**(headers or {}), "content-length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
