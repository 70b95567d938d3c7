"""A progress bar on stderr, which leaves stdout to the results."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn


@contextmanager
def progress_bar() -> Iterator[Callable[[str, float], None]]:
    """Yield `show(activity, share_done)`, where the share runs from 0 to 1.

    On a terminal this draws a bar, which is erased at the end. In a log it writes one line for
    each tenth of the work.
    """
    console = Console(stderr=True)
    if not console.is_terminal:
        yield _Log(console).show
        return
    activity_column = TextColumn("{task.description}", markup=False)
    columns = BarColumn(), TaskProgressColumn(), TimeElapsedColumn(), activity_column
    # No refresh thread: it would take a core from the code that is being timed.
    with Progress(*columns, console=console, transient=True, auto_refresh=False) as bar:
        task = bar.add_task("", total=1)

        def show(activity: str, share_done: float) -> None:
            bar.update(task, description=activity, completed=share_done, refresh=True)

        yield show


class _Log:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._last_tenth = -1

    def show(self, activity: str, share_done: float) -> None:
        tenth = int(share_done * 10)
        starts_anew = share_done == 0 < self._last_tenth  # as timing does, once calls are found
        if tenth > self._last_tenth or starts_anew:
            self._last_tenth = tenth
            self._console.out(f"[{share_done:4.0%}] {activity}", highlight=False)
