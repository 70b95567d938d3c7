"""How an op declares its public forms.

`tools/generate_forms.py` reads the `@op` lines and writes the forwarding code in `_generated`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

FUNCTION = "torch.NAME"
FUNCTIONAL = "torch.nn.functional.NAME"
LINALG = "torch.linalg.NAME"
FFT = "torch.fft.NAME"
SPECIAL = "torch.special.NAME"
OUT = "an out= parameter for the forms above"
SELF_KEYWORD = "self= as another name for input=, in the forms above"
METHOD = "Tensor.NAME()"
PROPERTY = "Tensor.NAME"
INPLACE = "Tensor.NAME_(), which overwrites the tensor's values"
INPLACE_FUNCTION = "torch.NAME_, or NAME_ in nn.functional beside a FUNCTIONAL form"
INPLACE_VIEW = "Tensor.NAME_(), which changes the tensor's shape and strides"


def op(
    *forms: str,
    name: str | None = None,
    aliases: Sequence[str] = (),
    operator: str | None = None,
    reflected: str | None = None,
) -> Callable[[F], F]:
    """Declare the forms that an op has. It may be stacked, and changes nothing at run time.

    `name` replaces the function's own, and each alias gets the same forms. `operator="add"` adds
    `__add__` and, where Python has them, `__radd__` and (with INPLACE) `__iadd__`. `reflected`
    names another function of the same file for `__radd__` to call.
    """
    return lambda function: function
