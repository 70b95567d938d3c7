"""A convolutional GAN for images of 32 by 32, with spectral norm in both of torch's spellings."""

import torch
from torch import nn
from torch.nn.utils import parametrizations, spectral_norm

NOISE = 32


class Generator(nn.Module):
    def __init__(self, width: int = 16) -> None:
        super().__init__()
        self.main = nn.Sequential(
            self._block(NOISE, 4 * width, stride=1, padding=0),
            self._block(4 * width, 2 * width),
            self._block(2 * width, width),
            nn.ConvTranspose2d(width, 3, 4, 2, 1),
            nn.Tanh(),
        )

    def _block(
        self, channels_in: int, channels_out: int, stride: int = 2, padding: int = 1
    ) -> nn.Module:
        conv = nn.ConvTranspose2d(channels_in, channels_out, 4, stride, padding, bias=False)
        return nn.Sequential(
            parametrizations.spectral_norm(conv), nn.BatchNorm2d(channels_out), nn.ReLU(True)
        )

    def forward(self, noise: torch.Tensor) -> torch.Tensor:
        return self.main(noise[:, :, None, None])


class Discriminator(nn.Module):
    def __init__(self, width: int = 16) -> None:
        super().__init__()
        self.main = nn.Sequential(
            spectral_norm(nn.Conv2d(3, width, 4, 2, 1)),
            nn.LeakyReLU(0.2, inplace=True),
            spectral_norm(nn.Conv2d(width, 2 * width, 4, 2, 1)),
            nn.LeakyReLU(0.2, inplace=True),
            spectral_norm(nn.Conv2d(2 * width, 4 * width, 4, 2, 1)),
            nn.LeakyReLU(0.2, inplace=True),
            nn.Flatten(),
            spectral_norm(nn.Linear(4 * width * 4 * 4, 1)),
        )

    def forward(self, images: torch.Tensor) -> torch.Tensor:
        return self.main(images).squeeze(1)


class GAN(nn.Module):
    """Both players in one step. Each term of the loss reaches only the player that it trains."""

    def __init__(self) -> None:
        super().__init__()
        self.generator = Generator()
        self.discriminator = Discriminator()
        self.criterion = nn.BCEWithLogitsLoss()

    def forward(self, real: torch.Tensor, noise: torch.Tensor) -> dict[str, torch.Tensor]:
        fake = self.generator(noise)
        ones, zeros = real.new_ones(len(real)), real.new_zeros(len(real))
        judging = self.criterion(self.discriminator(real), ones)
        judging = judging + self.criterion(self.discriminator(fake.detach()), zeros)
        self.discriminator.requires_grad_(False)
        fooling = self.criterion(self.discriminator(fake), ones)
        self.discriminator.requires_grad_(True)
        return {"discriminator": judging, "generator": fooling}


def total_loss(losses: dict[str, torch.Tensor]) -> torch.Tensor:
    return losses["discriminator"] + losses["generator"]


def build() -> tuple[object, ...]:
    return GAN(), (torch.rand(8, 3, 32, 32) * 2 - 1, torch.randn(8, NOISE)), total_loss
