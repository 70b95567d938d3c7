import gc

import numpy as np
import pytest

from reference_impl.backends.cpu.memory import Pool, address, empty

MIB = 1 << 20


def test_address_is_numpys():
    array = np.arange(24.0).reshape(4, 6)[1:, 2::2]
    assert address(array) == array.ctypes.data


def test_freed_neighbours_merge_and_are_reused():
    pool = Pool(idle_limit=1 << 30)
    blocks = [pool.take(64 * MIB) for _ in range(4)]
    first = address(blocks[0])
    blocks[0] = blocks[2] = None
    blocks[1] = None
    assert address(pool.take(192 * MIB)) == first


def test_the_latest_block_of_a_size_is_reused_first():
    pool = Pool(idle_limit=1 << 30)
    older, newer = pool.take(MIB), pool.take(MIB)
    start = address(newer)
    del older, newer
    assert address(pool.take(MIB)) == start


@pytest.mark.parametrize(
    "export",
    [
        lambda array: array[5:].T,
        memoryview,
        np.from_dlpack,
        lambda array: array.__dlpack__(),
        lambda array: np.ndarray((3,), np.int8, array),
        lambda array: array.base,
    ],
)
def test_exported_memory_is_not_reused(export):
    array = empty((MIB,))
    start, kept = address(array), export(array)
    del array
    gc.collect()
    assert address(empty((MIB,))) != start
    del kept


def test_live_blocks_never_overlap():
    pool, generator, live = Pool(idle_limit=0), np.random.default_rng(0), {}
    for step in range(3000):
        live[generator.integers(40)] = block = pool.take(int(generator.integers(1, 9000)))
        block.fill(step % 256)
        assert address(block) % 64 == 0
    assert all(block.min() == block.max() for block in live.values())


def test_idle_memory_is_bounded():
    pool = Pool(idle_limit=600 * MIB)
    blocks = [pool.take(300 * MIB) for _ in range(5)]
    assert pool.mapped_bytes == 1500 * MIB
    blocks.clear()
    assert pool.mapped_bytes == 600 * MIB


def test_an_impossible_size_is_a_memory_error():
    with pytest.raises(MemoryError):
        empty((1 << 40, 1 << 20))
