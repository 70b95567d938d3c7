"""Where the bot's token comes from, and how it is kept out of everything that is shown."""

import os
import re

_SHORTEST_SECRET = 8
# Results may quote another job's token, or the start of one in a line that was cut short.
_ANY_TOKEN = re.compile(r"(?<![a-z])(?:gh[pousr]|github_pat)_[\w.-]{4,}", re.ASCII)


def find_token() -> str:
    return (os.environ.get("GITHUB_TOKEN") or os.environ.get("GH_TOKEN", "")).strip()


def redacted(text: str, token: str) -> str:
    """
    >>> redacted("sent 0123456789abcdef and ghs_0a1B2c", "0123456789abcdef")
    'sent *** and ***'
    """
    if len(token) >= _SHORTEST_SECRET:
        text = text.replace(token, "***")
    return _ANY_TOKEN.sub("***", text)
