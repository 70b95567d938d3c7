"""A tagger: a bidirectional LSTM over packed sentences, which gives each word a tag."""

import torch
import torch.nn.functional as F
from torch import nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence, pad_sequence

PAD = 0


class LSTMTagger(nn.Module):
    def __init__(self, vocabulary: int, tags: int, width: int = 48, hidden: int = 64) -> None:
        super().__init__()
        self.embedding = nn.Embedding(vocabulary, width, padding_idx=PAD)
        self.lstm = nn.LSTM(
            width, hidden, num_layers=2, batch_first=True, dropout=0.25, bidirectional=True
        )
        self.dropout = nn.Dropout(0.25)
        self.to_tags = nn.Linear(2 * hidden, tags)

    def forward(self, words: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        embedded = self.dropout(self.embedding(words))
        packed = pack_padded_sequence(
            embedded, lengths.cpu(), batch_first=True, enforce_sorted=False
        )
        packed, _ = self.lstm(packed)
        states, _ = pad_packed_sequence(packed, batch_first=True)
        return F.log_softmax(self.to_tags(self.dropout(states)), dim=-1)


def collate(sentences: list[torch.Tensor]) -> torch.Tensor:
    return pad_sequence(sentences, batch_first=True, padding_value=PAD)


def tagging_loss(scores: torch.Tensor, tags: torch.Tensor) -> torch.Tensor:
    return F.nll_loss(scores.permute(0, 2, 1), tags, ignore_index=PAD)


def build() -> tuple[object, ...]:
    vocabulary, tags, lengths = 500, 18, [9, 17, 4, 12, 17, 1, 7, 14]
    words = collate([torch.randint(1, vocabulary, (length,)) for length in lengths])
    labels = collate([torch.randint(1, tags, (length,)) for length in lengths])
    return LSTMTagger(vocabulary, tags), (words, torch.tensor(lengths)), tagging_loss, labels
