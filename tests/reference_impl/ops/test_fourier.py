import pytest

import reference_impl as torch

VALID = """
torch.fft.fft(real(2, 5), 7, norm="ortho").square()
torch.fft.ifftn(cplx(3, 4, 2), (2, -1), (1, 0), "forward")
torch.fft.rfft(real(6)).abs()
torch.fft.rfft2(real(3, 5), dim=(1, 0)).square()
torch.fft.irfft(cplx(2, 4), 5).square()
torch.fft.irfftn(cplx(3, 4))
torch.fft.hfft2(cplx(3, 4), (4, 7), norm="forward")
torch.fft.ihfftn(real(3, 4))
torch.fft.fft(torch.arange(4))
torch.fft.ifftshift(real(3, 4))
torch.fft.fftfreq(5, 0.5)
torch.fft.rfftfreq(4, dtype=torch.float64)
torch.stft(real(2, 20), 8, 3, 5, real(5), normalized=True, return_complex=True)
torch.stft(cplx(12), 4, center=False)
torch.istft(cplx(5, 4), 8, 2, window=real(8).exp(), length=20)
torch.istft(cplx(2, 5, 3), 5, 2, return_complex=True)
torch.hamming_window(5, False, 0.6, 0.3, dtype=torch.float64)
torch.blackman_window(6, dtype=torch.float64)
torch.bartlett_window(1)
torch.kaiser_window(7, beta=3.0, periodic=True, dtype=torch.float64)
"""

INVALID = """
torch.fft.rfft(cplx(4))  # changed in torch 2.14
torch.fft.irfft(cplx(1))
torch.fft.fft(real(4), norm="both")
torch.fft.fftn(real(2, 2), dim=(0, -2))
torch.fft.fft(torch.ones(4).half())  # changed in torch 2.14
torch.stft(real(8), 4)
torch.istft(cplx(3, 4), 4, 4, window=torch.hann_window(4))
torch.hann_window(3, dtype=torch.int64)
"""


@pytest.mark.parametrize("expression", VALID.strip().splitlines())
def test_values_and_gradients(matches_torch, expression):
    matches_torch(expression)


@pytest.mark.parametrize("expression", INVALID.strip().splitlines())
def test_refusals(fails_like_torch, expression):
    fails_like_torch(expression)


def test_an_empty_batch_has_an_empty_spectrum():
    # The library behind torch's transforms refuses this.
    assert torch.fft.rfft(torch.zeros(0, 4)).shape == (0, 3)


def test_ihfftn_fills_out():
    # torch leaves it untouched.
    out = torch.zeros(0, dtype=torch.complex64)
    torch.fft.ihfftn(torch.ones(2), out=out)
    assert out.tolist() == [1, 0]
