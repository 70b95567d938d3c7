import numpy as np
from scipy import stats

import reference_impl as torch


def test_many_normal_numbers_are_normal_independent_and_repeatable():
    def draw():
        return torch.randn(3, 33_333, generator=torch.Generator().manual_seed(0)).numpy().ravel()

    numbers = draw()
    assert numbers.dtype == np.float32
    assert stats.kstest(numbers, "norm").pvalue > 0.01
    assert abs(np.corrcoef(numbers[:49_999] ** 2, numbers[50_000:] ** 2)[0, 1]) < 0.02
    assert np.array_equal(numbers, draw())
