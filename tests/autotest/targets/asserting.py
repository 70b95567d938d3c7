"""torch, on a device that refuses all work once an index has been out of range."""

import torch

broken = False


def __getattr__(name):
    return getattr(torch, name)


def tensor(data, **options):
    if broken:
        raise RuntimeError("device-side assert triggered")
    return torch.tensor(data, **options)


def take(*args):
    global broken
    try:
        return torch.take(*args)
    except IndexError:
        broken = True
        raise
