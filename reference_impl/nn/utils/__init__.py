"""Tools that change how an existing module works."""

from reference_impl.nn.utils.spectral_norm import remove_spectral_norm, spectral_norm

__all__ = ["remove_spectral_norm", "spectral_norm"]
