"""What the tests of one process share: the options, the workers, and a list of decorated tests.

Every pytest run imports this, so the engine is imported only when it is asked for.
"""

from __future__ import annotations

import atexit
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from flowcheck.namesakes import own_package

if TYPE_CHECKING:
    from autotest.session import Session
    from autotest.target import Target
    from flowcheck.config import Config

MARK = "flowcheck_body"  # the attribute by which a decorated test names its body


class Differs(AssertionError):
    """The target does not behave like torch. The message says all, so no traceback is shown."""


class NotChecked(Exception):
    """The comparison could not be made. The message says all, so no traceback is shown."""


@dataclass
class Suite:
    """Each option that is not None replaces the configuration's value."""

    config_path: Path | None = None
    module: str | None = None
    python: str | None = None
    device: str | None = None
    seed: int | None = None
    cases: int | None = None
    globs: tuple[str, ...] = ()  # of the sweep

    def __post_init__(self) -> None:
        self._cleanup = ExitStack()
        self._obstacle: str | None = None

    @property
    def is_broad(self) -> bool:
        """Whether the sweep is like `flowcheck run`. One of plain names is like `flowcheck op`."""
        return not set("".join(self.globs)).isdisjoint("*?[")

    @cached_property
    def config(self) -> Config:
        from flowcheck.config import load_config

        return load_config(self.config_path)

    @cached_property
    def target(self) -> Target:
        return self.config.target.resolve(self.module, self.python, self.device)

    @cached_property
    def session(self) -> Session:
        from autotest.session import open_session
        from autotest.settings import CheckSettings

        seed = self.config.seed if self.seed is None else self.seed
        settings = CheckSettings(seed=seed, cases=self.cases, brief=self.is_broad)
        atexit.register(self.close)
        return self._cleanup.enter_context(open_session(self.target, settings))

    @contextmanager
    def checking(self) -> Iterator[Session]:
        """The workers, for one test."""
        with own_package("autotest"):
            from autotest.errors import CheckError

            try:
                yield self._ready_session()
            except CheckError as error:
                raise NotChecked(str(error)) from None
            except BaseException as error:
                # After an interruption, such as a time limit, an answer may still be on its way.
                if not isinstance(error, Exception):
                    self.close()
                raise

    def _ready_session(self) -> Session:
        """A target that cannot be imported is tried once, rather than for every test."""
        from autotest.errors import CheckError

        if self._obstacle is None:
            try:
                self.session.subject.version()
                return self.session
            except CheckError as error:
                self._obstacle = str(error)
        raise NotChecked(self._obstacle)

    def close(self) -> None:
        """End the workers. The next test starts new ones."""
        vars(self).pop("session", None)
        self._cleanup.close()


# The last is the one in use. The first serves tests that run without the plugin.
suites = [Suite()]
# The bodies of decorated tests, by the name of their module.
decorated: defaultdict[str, list[Callable[..., Any]]] = defaultdict(list)
