"""The exit statuses that scripts and CI rely on."""

from enum import IntEnum


class ExitStatus(IntEnum):
    """What a command concluded."""

    PASSED = 0
    FAILED = 1
    NOT_CHECKED = 2
    INCONCLUSIVE = 3
