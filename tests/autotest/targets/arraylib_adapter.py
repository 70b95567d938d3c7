"""A user's adapter, as docs/targets.md describes one."""

from typing import ClassVar

from flowcheck.adapters import MappedAdapter, spells


class ArrayAdapter(MappedAdapter):
    unseen = ("aliasing", "requires_grad", "strides")
    names: ClassVar = {
        r"nn\.functional\.leaky_relu": "leaky",
        "floor": "round_down",
        "ceil": "round_up",
        "sign": "signum",
    }
    keywords: ClassVar = {"negative_slope": ("slope",)}

    def tensor(self, array, dtype):
        return self.library.Tensor(array)

    def read(self, tensor, dtype):
        return tensor.values

    def strides(self, tensor):
        return ()

    def is_tracked(self, tensor):
        return False

    @spells("neg")
    def negate(self, input):
        zero = self.library.subtract(input, input)
        return self.library.subtract(zero, input)
