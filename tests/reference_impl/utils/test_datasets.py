"""Datasets, samplers, collation and the loader's options, each beside torch's."""

import inspect
from collections import Counter, OrderedDict, namedtuple
from types import MappingProxyType

import numpy as np
import pytest
import torch

import reference_impl
from reference_impl.utils import data

NAMES = {
    "np": np,
    "OrderedDict": OrderedDict,
    "MappingProxyType": MappingProxyType,
    "Point": namedtuple("Point", "x y"),
}


def plain(value):
    if hasattr(value, "requires_grad"):
        return str(value.dtype).rpartition(".")[2], tuple(value.shape), value.tolist()
    if hasattr(value, "items"):
        return type(value), {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return type(value), [plain(item) for item in value]
    return repr(value)


def outcome(library, expression):
    class Stream(library.utils.data.IterableDataset):
        def __iter__(self):
            return iter(range(5))

        def __len__(self):
            return 5

    names = {**NAMES, **vars(library.utils.data), "torch": library, "Stream": Stream}
    try:
        return plain(eval(expression, names))
    except Exception as error:
        assert not isinstance(error, NameError | SyntaxError)
        return type(error)


@pytest.mark.parametrize(
    "expression",
    [
        "TensorDataset(torch.eye(3), torch.arange(3))[1:]",
        "TensorDataset(torch.eye(3), torch.arange(2))",
        "list(DataLoader(StackDataset(a=range(3), b='xyz'), 2))",
        "StackDataset(range(3), 'xyz')[2]",
        "StackDataset(range(3), range(4))",
        "StackDataset()",
        "[ConcatDataset([range(2), [], range(5, 7)])[i] for i in (0, 1, 2, 3, -1, -4)]",
        "ConcatDataset([range(2)])[2]",
        "ConcatDataset([range(2)])[-3]",
        "ConcatDataset([Stream()])",
        "list(Stream() + Stream()), len(ChainDataset([Stream()]))",
        "list(ChainDataset([range(2)]))",
        "list(DataLoader(Subset(range(10, 20), [3, 1, 4]), 2))",
        "Subset(torch.arange(5), [3, 1, 4])[[0, 2]]",
        "[len(part) for part in random_split(range(11), [0.3, 0.3, 0.4])]",
        "sorted(sum(map(list, random_split(range(5), [2, 3])), []))",
        "random_split(range(5), [2, 2])",
        "sorted(RandomSampler(range(3), num_samples=6))",
        "len(list(RandomSampler(range(3), True, 5000)))",
        "RandomSampler([])",
        "RandomSampler(range(3), replacement=1)",
        "sorted(SubsetRandomSampler([7, 3, 5]))",
        "sorted(WeightedRandomSampler([1, 0, 2, 3], 3, replacement=False))",
        "list(WeightedRandomSampler([1, -1], 1))",
        "list(WeightedRandomSampler([1, 1], 3, replacement=False))",
        "WeightedRandomSampler([[1]], 1)",
        "[(list(s), len(s)) for s in (BatchSampler(range(5), 2, d) for d in (True, False))]",
        "BatchSampler(range(5), 0, False)",
        "[list(DistributedSampler(range(n), 4, r, False, drop_last=d))"
        " for n in (0, 1, 8, 10) for r in range(4) for d in (True, False)]",
        "DistributedSampler(range(3), 2, 2)",
        "default_collate([(1, 2.5, True, 'a', b'b'), (3, 4.5, False, 'c', b'd')])",
        "default_collate([np.float32(1), np.float32(2)]), default_collate([np.bool_(1)])",
        "default_collate([np.ones((2, 1), np.uint8), np.zeros((2, 1), np.uint8)])",
        "default_collate([OrderedDict(p=Point(1, [2, 3])), OrderedDict(p=Point(4, [5, 6]))])",
        "default_collate([MappingProxyType({'a': range(2)})] * 2)",
        "default_collate([[1], [1, 2]])",
        "default_collate([torch.ones(1), torch.ones(2)])",
        "default_collate([None])",
        "default_collate([np.array(['a'])])",
        "default_convert((np.ones(2), np.int8(1), np.array(['a']), {'k': Point(1, np.ones(1))}))",
        "list(DataLoader([np.ones(2), 3], batch_size=None))",
        "list(DataLoader(range(5), batch_sampler=[[4], [0, 1]], collate_fn=sum))",
        "list(x := DataLoader(Stream(), 2, drop_last=True)), len(x)",
        "list(x := DataLoader(Stream(), 2)), len(x)",
        "list(DataLoader(Stream(), None))",
        "DataLoader(Stream(), shuffle=True)",
        "DataLoader(range(3), shuffle=True, sampler=[0])",
        "DataLoader(range(3), 2, batch_sampler=[[0]])",
        "DataLoader(range(3), None, drop_last=True)",
        "DataLoader(range(3), num_workers=-1)",
        "DataLoader(range(3), prefetch_factor=2)",
        "DataLoader(range(3), persistent_workers=True)",
        "DataLoader(range(3), num_workers=1, multiprocessing_context='clone')",
        "DataLoader(range(3), num_workers=1, multiprocessing_context=3)",
        "list(DataLoader(range(3), timeout=1))",
        "setattr(DataLoader(range(3)), 'batch_size', 2)",
        "get_worker_info(), torch.ones(1).is_pinned()",
    ],
)
def test_behaves_as_torch_does(expression):
    assert outcome(reference_impl, expression) == outcome(torch, expression)


@pytest.mark.parametrize("name", data.__all__)
def test_has_torchs_parameters(name):
    def parameters(library):
        found = inspect.signature(getattr(library.utils.data, name)).parameters.values()
        return [(each.name, each.kind, each.default is each.empty) for each in found]

    assert parameters(reference_impl) == parameters(torch)


def test_a_seed_fixes_the_shuffle_and_each_epoch_has_its_own():
    def epochs(**options):
        reference_impl.manual_seed(3)
        loader = data.DataLoader(range(20), 20, shuffle=True, collate_fn=list, **options)
        return [*loader, *loader]

    first, second = epochs()
    assert first != second
    assert sorted(first) == list(range(20))
    assert epochs() == epochs(num_workers=1) == [first, second]


def test_ranks_share_one_shuffle_that_follows_the_epoch():
    samplers = [data.DistributedSampler(range(12), 3, rank) for rank in range(3)]
    before = [list(sampler) for sampler in samplers]
    assert sorted(np.ravel(before)) == list(range(12))
    samplers[0].set_epoch(1)
    assert list(samplers[0]) != before[0]


@pytest.mark.parametrize("replacement", [True, False])
def test_draws_follow_the_weights(replacement):
    generator = reference_impl.Generator().manual_seed(0)
    sampler = data.WeightedRandomSampler([1, 3], 1, replacement, generator)
    assert Counter(next(iter(sampler)) for _ in range(1000))[1] == pytest.approx(750, abs=50)


def test_a_subclass_of_subset_is_not_bypassed():
    class Doubled(data.Subset):
        def __getitem__(self, index):
            return 2 * super().__getitem__(index)

    assert next(iter(data.DataLoader(Doubled(range(5), [3, 4]), 2))).tolist() == [6, 8]


@pytest.mark.skipif(reference_impl.cuda.is_available(), reason="there is a GPU")
def test_pinning_needs_a_gpu():
    with pytest.warns(UserWarning, match="pin_memory"):
        assert len(list(data.DataLoader(range(2), pin_memory=True))) == 2
    with pytest.raises(RuntimeError, match="CUDA"):
        reference_impl.ones(1).pin_memory()
