"""Arrays that compute with NumPy, but allow only what CuPy allows.

NumPy cannot read them, they refuse NumPy arrays as operands, and every function, method and
keyword must exist in the real CuPy.
"""

import contextlib
import functools
import importlib
import inspect
from types import ModuleType, SimpleNamespace
from unittest import mock

import cupy
import numpy as np

UFUNC_KEYWORDS = {"out", "dtype", "casting"}
CUPY_ARRAY, CUPY_GENERATOR, CUPY_UFUNC = cupy.ndarray, cupy.random.Generator, cupy.ufunc

reads = []
"""Gets an entry whenever the host reads a value, which on a GPU waits for the device."""


captures = []
_kernels_running = []


@contextlib.contextmanager
def inside_kernel():
    """Within a kernel, CuPy's functions take and give scalars."""
    _kernels_running.append(True)
    try:
        yield
    finally:
        _kernels_running.pop()


def note(work):
    """Add device work to the capture that is under way, if there is one."""
    if captures:
        captures[-1].append(work)


def refill(old, new):
    if isinstance(old, tuple):
        for pair in zip(old, new, strict=True):
            refill(*pair)
    elif isinstance(old, StrictArray) and old.hidden.flags.writeable:
        old.hidden[...] = new


def reveal(value):
    if isinstance(value, StrictArray):
        return value.hidden
    if isinstance(value, np.ndarray):
        raise TypeError("a host array was given to the device's array library")
    return type(value)(map(reveal, value)) if type(value) in (tuple, list) else value


def conceal(value, given=()):
    if isinstance(value, np.ndarray | np.generic):
        same = [x for x in given if isinstance(x, StrictArray) and x.hidden is value]
        return same[0] if same else StrictArray(np.asarray(value))
    return tuple(map(conceal, value)) if isinstance(value, tuple | list) else value


def keywords_of(counterpart):
    """The keywords that CuPy's function takes, or None if it does not say."""
    if isinstance(counterpart, CUPY_UFUNC):
        return UFUNC_KEYWORDS
    try:
        parameters = inspect.signature(counterpart).parameters.values()
    except (TypeError, ValueError):
        return None
    takes_any = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters)
    return None if takes_any else {parameter.name for parameter in parameters}


def strict(function, counterpart=None):
    allowed = counterpart and keywords_of(counterpart)

    def call(*args, **kwargs):
        if _kernels_running:
            return function(*args)
        if allowed and (unknown := set(kwargs) - allowed):
            raise TypeError(f"CuPy's {function.__name__} does not take {unknown}")
        values, options = reveal(args), {k: reveal(v) for k, v in kwargs.items()}
        compute = np.errstate(all="ignore")(lambda: function(*values, **options))
        result = conceal(compute(), args)
        note(lambda: refill(result, compute()))
        return result

    if isinstance(function, np.ufunc):
        call.at = strict(function.at)
    return call


class Library:
    """A NumPy or SciPy module, cut down to the names that its CuPy counterpart has."""

    def __init__(self, module, counterpart):
        self._module, self._counterpart = module, counterpart

    def __getattr__(self, name):
        counterpart, member = getattr(self._counterpart, name), getattr(self._module, name)
        if isinstance(member, ModuleType):
            member = Library(member, counterpart)
        elif callable(member) and not isinstance(member, type):
            member = strict(member, counterpart)
        setattr(self, name, member)
        return member


xp = Library(np, cupy)
xp.may_share_memory = lambda a, b: np.may_share_memory(a.hidden, b.hidden)


@functools.cache
def method(name):
    return strict(getattr(np.ndarray, name), getattr(CUPY_ARRAY, name))


class StrictArray:
    __array_ufunc__ = None  # so that NumPy's scalars leave an operator to this class
    __hash__ = None

    def __init__(self, hidden):
        self.hidden = hidden

    def __array__(self, *args, **kwargs):
        raise TypeError("a device array was handed to NumPy")

    def __getattr__(self, name):
        if name in ("shape", "ndim", "size", "dtype", "strides", "itemsize", "nbytes"):
            return getattr(self.hidden, name)
        if name in ("T", "mT", "real", "imag"):
            return conceal(getattr(self.hidden, name), [self])
        if name.startswith("__"):
            raise AttributeError(name)
        return functools.partial(method(name), self)

    def __setattr__(self, name, value):
        if name in ("real", "imag"):
            setattr(self.hidden, name, reveal(value))
        else:
            super().__setattr__(name, value)

    @property
    def base(self):
        return None if self.hidden.base is None else self

    @property
    def flags(self):
        flags = self.hidden.flags
        return SimpleNamespace(c_contiguous=flags.c_contiguous, f_contiguous=flags.f_contiguous)

    def get(self):
        reads.append("get")
        return self.hidden.copy()

    def item(self):
        return self.get().item()

    def tolist(self):
        return self.get().tolist()

    def __len__(self):
        return len(self.hidden)

    def __iter__(self):
        return (self[index] for index in range(len(self)))

    def __bool__(self):
        return bool(self.get())

    def __int__(self):
        return int(self.item())

    def __float__(self):
        return float(self.item())


BINARY = "add sub mul truediv floordiv mod pow matmul and or xor lshift rshift".split()  # noqa: SIM905
OTHERS = "neg pos abs invert eq ne lt le gt ge getitem setitem".split()  # noqa: SIM905
for operator in [*OTHERS, *(prefix + name for name in BINARY for prefix in ("", "r", "i"))]:
    setattr(StrictArray, f"__{operator}__", strict(getattr(np.ndarray, f"__{operator}__")))


class StrictGenerator:
    def __init__(self, seed):
        self._stream = np.random.default_rng(seed)

    def __getattr__(self, name):
        return strict(getattr(self._stream, name), getattr(CUPY_GENERATOR, name))


def scipy_library(module):
    names = (f"scipy.{module}", f"cupyx.scipy.{module}")
    # Only signatures are read, but cupyx.scipy.linalg loads cuBLAS as soon as it is imported.
    with mock.patch.dict(vars(cupy.cuda), cublas=None):
        return Library(*map(importlib.import_module, names))
