"""`flowcheck op`: do these operators behave like PyTorch's?"""

from typing import Any

import click

from autotest.errors import CheckError
from flowcheck.checking import conclude, sweep, sweep_options
from flowcheck.options import ListCommand, Settings


@click.command(cls=ListCommand)
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@sweep_options
def op(settings: Settings, names: tuple[str, ...], **options: Any) -> None:
    """Compare operators with PyTorch's, on calls generated from its signatures.

    A bare NAME such as `mish` means every form of the operator. A dotted one, such as `nn.Mish`,
    `torch.add` or `Tensor.add_`, means just that form.
    """
    from autotest.signatures.catalog import find_forms
    from reports.conformance_text import format_conformance

    conformance = sweep(settings, find_forms(names), **options)
    conclude(settings, conformance, format_conformance(conformance))
    if conformance.unchecked_forms:
        raise CheckError(f"nothing was compared for {', '.join(conformance.unchecked_forms)}")
