"""Chooses forms by globs and shards. The forms of one op stay together."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

from autotest.errors import CheckError
from autotest.signatures.catalog import all_forms, find_forms, left_out
from autotest.signatures.forms import Form, op_key


def by_op(forms: Iterable[Form]) -> list[list[Form]]:
    groups = defaultdict(list)
    for form in forms:
        groups[op_key(form.path)].append(form)
    return list(groups.values())


def _matches(name: str, glob: str) -> bool:
    """A glob with a dot is for the whole name, and one without is for its last part.

    >>> _matches("nn.functional.conv2d", "conv*"), _matches("nn.functional.conv2d", "F.*")
    (True, True)
    >>> _matches("linalg.svd", "torch.linalg.*"), _matches("linalg.svd", "torch.*")
    (True, False)
    """
    if "." not in glob:
        return fnmatchcase(name.rpartition(".")[2], glob)
    if glob.startswith("F."):
        glob = f"nn.functional{glob[1:]}"
    return fnmatchcase(name, glob.removeprefix("torch.") if glob.count(".") > 1 else glob)


def select_forms(globs: Sequence[str]) -> list[Form]:
    """The forms that match any glob, or all if there is none. A plain name is read as `op` does."""
    everything = all_forms()
    chosen: set[str] = set()
    for glob in globs or ["*"]:
        if set(glob).isdisjoint("*?["):
            found = find_forms([glob])
        else:
            found = [form for form in everything if _matches(form.name, glob)]
        if not found:
            raise CheckError(f"no callable that is checked matches {glob!r}")
        chosen.update(form.name for form in found)
    return [form for form in everything if form.name in chosen]


def never_checked(globs: Sequence[str]) -> dict[str, str]:
    """The matching callables that are left out, each with the reason."""
    reasons = left_out().items()
    return {name: why for name, why in reasons if any(_matches(name, g) for g in globs or ["*"])}


def shard_of(forms: Sequence[Form], index: int, count: int) -> list[Form]:
    """Shard `index` of `count`, counted from 1. Ops are dealt in turn, which evens out the work."""
    return [form for group in by_op(forms)[index - 1 :: count] for form in group]
