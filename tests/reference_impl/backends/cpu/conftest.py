import numpy as np
import pytest

from reference_impl.backends.cpu.table import CpuKernels
from reference_impl.backends.cpu.threads import get_num_threads, set_num_threads


@pytest.fixture
def kernels():
    """The kernels on an odd number of threads, so that work never divides evenly."""
    before = get_num_threads()
    set_num_threads(3)
    yield CpuKernels()
    set_num_threads(before)


@pytest.fixture
def random():
    """Makes normal float32 arrays, in the named layout or a random one."""
    generator = np.random.default_rng(0)

    def make(*shape, layout=None):
        layout = layout or generator.choice(["contiguous", "channels_last", "permuted", "sliced"])
        if layout == "sliced":
            whole = generator.standard_normal((*shape[:-1], 2 * shape[-1] + 1), np.float32)
            return whole[..., 1::2]
        order = list(range(len(shape)))
        if layout == "permuted":
            generator.shuffle(order)
        elif layout == "channels_last" and len(shape) > 1:
            order.append(order.pop(1))
        memory = generator.standard_normal([shape[dim] for dim in order], np.float32)
        return memory.transpose(np.argsort(order))

    return make


@pytest.fixture
def assert_close():
    """Compares with a float64 answer, allowing an error relative to its largest value."""

    def check(actual, expected, tolerance=3e-6):
        expected = np.asarray(expected.detach() if hasattr(expected, "detach") else expected)
        assert actual is not None, "the kernel declined"
        assert actual.dtype == np.float32
        assert actual.shape == expected.shape
        scale = np.abs(expected[np.isfinite(expected)]).max(initial=0)
        np.testing.assert_allclose(actual, expected, rtol=0, atol=tolerance * scale)

    return check
