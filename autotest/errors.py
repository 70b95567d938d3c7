"""The one error that users see as a message rather than a traceback."""


class CheckError(Exception):
    """The check could not be made. The message names the cause, and the exit status is 2."""
