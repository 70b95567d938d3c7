"""The dtypes that cases use, by torch's names. The most ordinary come first."""

FLOATING = ("float32", "float64", "float16", "bfloat16")
COMPLEX = ("complex64", "complex128")
INTEGRAL = ("int64", "int32", "int16", "int8", "uint8")
INEXACT = FLOATING + COMPLEX
DTYPES = (*FLOATING, *INTEGRAL, "bool", *COMPLEX)
