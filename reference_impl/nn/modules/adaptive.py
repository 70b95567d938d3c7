"""A softmax over very many classes that spends little on the rare ones."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from reference_impl._core.devices import DeviceLike
from reference_impl._core.dtypes import DType
from reference_impl._core.tensor import Tensor
from reference_impl._ops.gathering import first_outside
from reference_impl._ops.joining import cat
from reference_impl.nn.modules.container import ModuleList, Sequential
from reference_impl.nn.modules.linear import Linear
from reference_impl.nn.modules.module import Module

_NAME = "AdaptiveLogSoftmaxWithLoss"


class _ASMoutput(NamedTuple):
    output: Tensor
    loss: Tensor


def _log_prob_of(scores: Tensor, labels: Tensor) -> Tensor:
    return scores.log_softmax(1).gather(1, labels.unsqueeze(1)).squeeze(1)


class AdaptiveLogSoftmaxWithLoss(Module):
    """Classes, sorted from common to rare, are cut at `cutoffs` into a shortlist and clusters.

    The head scores the shortlist's classes and each whole cluster. A cluster's own classes are
    scored from `div_value` times fewer features than the previous cluster's.
    """

    def __init__(
        self,
        in_features: int,
        n_classes: int,
        cutoffs: Sequence[int],
        div_value: float = 4.0,
        head_bias: bool = False,
        device: DeviceLike | None = None,
        dtype: DType | None = None,
    ) -> None:
        super().__init__()
        self.cutoffs = [*cutoffs, n_classes]
        rises = all(low < high == int(high) for low, high in pairwise([0, *self.cutoffs]))
        if len(self.cutoffs) < 2 or not rises:
            raise ValueError(
                f"{_NAME}: cutoffs must be rising integers from 1 to {n_classes - 1}, not {cutoffs}"
            )
        self.in_features, self.n_classes = in_features, n_classes
        self.div_value, self.head_bias = div_value, head_bias
        self.shortlist_size, self.n_clusters = self.cutoffs[0], len(self.cutoffs) - 1
        self.head_size = self.shortlist_size + self.n_clusters
        self.head = Linear(in_features, self.head_size, head_bias, device, dtype)
        self.tail = ModuleList()
        for depth, (low, high) in enumerate(pairwise(self.cutoffs), 1):
            widths = in_features, int(in_features // div_value**depth), high - low
            layers = (Linear(*sizes, False, device, dtype) for sizes in pairwise(widths))
            self.tail.append(Sequential(*layers))

    def reset_parameters(self) -> None:
        """Draw all weights anew."""
        for module in self.modules():
            if isinstance(module, Linear):
                module.reset_parameters()

    def forward(self, input_: Tensor, target_: Tensor) -> _ASMoutput:
        """The log-probability of each target, and their negated mean."""
        if input_.ndim not in (1, 2) or target_.shape != input_.shape[:-1]:
            shapes = f"{list(input_.shape)} and {list(target_.shape)}"
            raise RuntimeError(f"{_NAME}: expected a target for each vector, but got {shapes}")
        input, labels = input_ if target_.ndim else input_.unsqueeze(0), target_.reshape(-1)
        if (label := first_outside(labels, self.n_classes)) is not None:
            raise RuntimeError(
                f"{_NAME}: the target {label} is not one of {self.n_classes} classes"
            )
        in_head, within_cluster = labels, input.new_zeros(len(labels))
        for cluster, (low, high) in enumerate(pairwise(self.cutoffs)):
            belongs = (labels >= low) & (labels < high)
            (rows,) = belongs.nonzero(as_tuple=True)
            if len(rows):
                in_head = in_head.masked_fill(belongs, self.shortlist_size + cluster)
                scores = self.tail[cluster](input[rows])
                within_cluster[rows] = _log_prob_of(scores, labels[rows] - low)
        output = within_cluster + _log_prob_of(self.head(input), in_head)
        return _ASMoutput(output.reshape(target_.shape), -output.mean())

    def log_prob(self, input: Tensor) -> Tensor:
        """The log-probabilities of all classes, for a batch of vectors."""
        sizes = [self.shortlist_size, *[1] * self.n_clusters]
        shortlist, *clusters = self.head(input).log_softmax(1).split(sizes, 1)
        pairs = zip(clusters, self.tail, strict=True)
        return cat([shortlist, *(own + tail(input).log_softmax(1) for own, tail in pairs)], 1)

    def predict(self, input: Tensor) -> Tensor:
        """The likeliest classes. Clusters are scored only for samples whose head prefers one."""
        best = self.head(input).argmax(1)
        is_open = best >= self.shortlist_size
        if is_open.any():
            best[is_open] = self.log_prob(input[is_open]).argmax(1)
        return best
