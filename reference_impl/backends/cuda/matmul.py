"""torch's switches for cuBLAS."""

allow_tf32 = False
"""Whether float32 matrix products may round their operands to TF32."""


def get_float32_matmul_precision() -> str:
    """Whether TF32 is allowed ("high") or not ("highest")."""
    return "high" if allow_tf32 else "highest"


def set_float32_matmul_precision(precision: str) -> None:
    """Forbid TF32 with "highest", or allow it with "high" or "medium"."""
    global allow_tf32
    if precision not in ("highest", "high", "medium"):
        raise ValueError(f"the precision must be highest, high or medium, not {precision!r}")
    allow_tf32 = precision != "highest"
