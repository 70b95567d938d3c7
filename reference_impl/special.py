"""Special functions, for `torch.special`."""

from reference_impl._generated.special import *  # noqa: F403
