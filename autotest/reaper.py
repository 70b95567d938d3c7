"""Sees that no process and no scratch folder is left behind, even if flowcheck is killed."""

import subprocess

# A worker that is stopped, or stuck in compiled code, cannot notice that we have gone. So a shell
# collects process groups from its stdin, up to an empty line or to the end that our death brings.
_SCRIPT = """
groups=
while read -r group && [ "$group" ]; do groups="$groups -$group"; done
kill -s KILL -- $groups
rm -rf -- "$@"
"""


class Reaper:
    """Kills the groups that it was given, and then removes the folders."""

    def __init__(self, *folders: str) -> None:
        self._shell = subprocess.Popen(
            ["/bin/sh", "-c", _SCRIPT, "reaper", *folders],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def doom(self, group: int) -> None:
        assert self._shell.stdin is not None
        self._shell.stdin.write(f"{group}\n".encode())

    def close(self) -> None:
        """Do it now."""
        if self._shell.poll() is None:
            self._shell.communicate(b"\n")
