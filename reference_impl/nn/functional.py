"""The functions behind the layers, for `import reference_impl.nn.functional as F`."""

from reference_impl._generated.functional import *  # noqa: F403
