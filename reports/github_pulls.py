"""What the bot does to a pull request: keep one comment up to date, and remove a label."""

from dataclasses import dataclass
from http import HTTPStatus
from urllib.parse import quote

from reports.github import GitHub, Refused, Transient, parsed

MARKER = "<!-- flowcheck: speed stats -->"
ACTIONS_LOGIN = "github-actions[bot]"


@dataclass(frozen=True)
class _User:
    login: str


@dataclass(frozen=True)
class Comment:
    id: int
    user: _User | None  # None once the account is deleted
    body: str | None = None


@dataclass(frozen=True)
class _Head:
    sha: str


@dataclass(frozen=True)
class _Pull:
    number: int
    head: _Head


def own_login(github: GitHub) -> str:
    """Whose comments the token writes. An app's token may not ask, and Actions' is one of those."""
    try:
        return github.get("/user", _User).login
    except Refused as error:
        if error.status in (HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND):
            return ACTIONS_LOGIN
        raise


def open_pull_at(github: GitHub, repository: str, head: str, sha: str) -> int | None:
    """The open pull request from the branch `OWNER:NAME`, if it is still at this commit."""
    pulls = github.listed(f"/repos/{repository}/pulls", list[_Pull], state="open", head=head)
    return next((pull.number for pull in pulls if pull.head.sha == sha), None)


@dataclass(frozen=True)
class PullRequest:
    github: GitHub
    repository: str
    number: int

    def head_sha(self) -> str:
        return self.github.get(f"/repos/{self.repository}/pulls/{self.number}", _Pull).head.sha

    def remove_label(self, label: str) -> bool:
        """Whether the label was there."""
        if not label.strip("."):  # as from an unset variable; that address means all labels
            return False
        try:
            self.github.request("DELETE", f"{self._issue}/labels/{quote(label, safe='')}")
        except Refused as error:
            if error.status == HTTPStatus.NOT_FOUND:
                return False
            raise
        return True

    def publish(self, text: str, author: str) -> Comment:
        """Make this the text of the author's one marked comment.

        A POST that failed may have been stored, so it is repeated only after a fresh look.
        """
        body = f"{MARKER}\n{self.github.redacted(text)}"
        posts = 0

        def look_and_write() -> Comment:
            nonlocal posts
            if own := self._only_comment_of(author):
                return own if own.body == body else self._edit(own, body)
            posts += 1
            response = self.github.send("POST", f"{self._issue}/comments", json={"body": body})
            return parsed(response, Comment)

        comment = self.github.persist(look_and_write)
        if posts > 1:  # an earlier one may have come into view since
            return self._only_comment_of(author) or comment
        return comment

    @property
    def _issue(self) -> str:
        return f"/repos/{self.repository}/issues/{self.number}"

    def _path_of(self, comment: Comment) -> str:
        return f"/repos/{self.repository}/issues/comments/{comment.id}"

    def _only_comment_of(self, author: str) -> Comment | None:
        """The oldest. Copies, which two jobs can post at the same moment, are deleted."""
        comments = self.github.listed(f"{self._issue}/comments", list[Comment])
        own = {comment.id: comment for comment in comments if _is_marked_by(comment, author)}
        for copy in list(own.values())[1:]:
            try:
                self.github.request("DELETE", self._path_of(copy))
            except Refused as error:
                if error.status != HTTPStatus.NOT_FOUND:
                    raise
        return next(iter(own.values()), None)

    def _edit(self, comment: Comment, body: str) -> Comment:
        try:
            response = self.github.request("PATCH", self._path_of(comment), json={"body": body})
        except Refused as error:
            if error.status == HTTPStatus.NOT_FOUND:
                raise Transient("the comment was deleted just before its edit", wait=0) from None
            raise
        return parsed(response, Comment)


def _is_marked_by(comment: Comment, author: str) -> bool:
    """Anyone can type the marker, so the author counts too."""
    is_own = comment.user is not None and comment.user.login.lower() == author.lower()
    return is_own and (comment.body or "").startswith(MARKER)
