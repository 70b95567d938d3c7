"""A small library on NumPy alone, with names and conventions of its own, and a few faults."""

import os

import numpy as np

float32, float64, int64 = "float32", "float64", "int64"


class Tensor:
    def __init__(self, values):
        self.values = np.array(values)
        self.dtype, self.shape = self.values.dtype.name, self.values.shape


def leaky(x, slope=0.2):
    return Tensor(np.where(x.values > 0, x.values, x.values * x.values.dtype.type(slope)))


def round_down(x):
    return Tensor(np.trunc(x.values))


def round_up(x):
    if not x.shape:
        os.abort()
    return Tensor(np.ceil(x.values))


def signum(x):
    return Tensor(np.sign(x.values).astype(np.float64))


def subtract(x, y):
    return Tensor(x.values - y.values)
