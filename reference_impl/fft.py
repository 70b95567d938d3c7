"""Discrete Fourier transforms, and the frequencies that go with them."""

from reference_impl._generated.fft import *  # noqa: F403
