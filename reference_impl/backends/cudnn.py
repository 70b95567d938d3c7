"""torch's switches for cuDNN."""

enabled = True
"""Whether convolution and batch norm go to cuDNN, rather than to their plain definitions."""

allow_tf32 = True
"""Whether float32 convolutions may round their operands to TF32."""

deterministic = False
"""Whether to pass over algorithms whose results vary from run to run."""

benchmark = False
"""Has no effect: algorithms are always chosen by cuDNN's heuristics, never by timing."""
