"""A noisy neighbour: a process that takes a core and the memory bus, in bursts."""

import multiprocessing
import random
import time
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

_BYTES = 2**27
_MEAN_BURST_SECONDS = 0.5
_MEAN_PAUSE_SECONDS = 1.0


@contextmanager
def noisy_neighbour() -> Iterator[None]:
    hog = multiprocessing.get_context("spawn").Process(target=_hog)
    hog.start()
    try:
        yield
    finally:
        hog.kill()
        hog.join()


def _hog() -> None:
    memory = np.ones(_BYTES, np.uint8)
    parent = multiprocessing.parent_process()
    while parent and parent.is_alive():
        time.sleep(random.expovariate(1 / _MEAN_PAUSE_SECONDS))
        end = time.monotonic() + random.expovariate(1 / _MEAN_BURST_SECONDS)
        while time.monotonic() < end:
            memory += 1
