"""Linear algebra on matrices, and on batches of them in the leading dimensions."""

from reference_impl._generated.linalg import *  # noqa: F403
from reference_impl._ops.matrices import LinAlgError  # noqa: F401
