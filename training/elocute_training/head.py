"""One member of the scoring head. `core/src/score/head.rs` is its twin."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from .examples import Example

WIDTH = 64
DROPOUT = 0.15


@dataclass(frozen=True)
class Batch:
    """Phrases laid end to end."""

    features: Tensor
    delivery: Tensor
    word_of_sound: Tensor
    phrase_of_word: Tensor

    @classmethod
    def of(cls, examples: Sequence[Example]) -> "Batch":
        lengths = torch.tensor([length for example in examples for length in example.lengths])
        return cls(
            torch.from_numpy(np.concatenate([example.features for example in examples])).float(),
            torch.tensor([example.delivery for example in examples]),
            torch.repeat_interleave(lengths),
            torch.repeat_interleave(torch.tensor([len(example.words) for example in examples])),
        )


def _mean(rows: Tensor, groups: Tensor) -> Tensor:
    counts = torch.bincount(groups)
    return rows.new_zeros(len(counts), WIDTH).index_add(0, groups, rows) / counts[:, None]


class Member(nn.Module):
    """The layers stand in the order that the pack stores them."""

    def __init__(self, features: int, delivery: int) -> None:
        super().__init__()
        self.alone = nn.Linear(features, WIDTH)
        self.in_context = nn.Linear(5 * WIDTH, WIDTH)
        self.sound_out = nn.Linear(WIDTH, 2)
        self.word = nn.Linear(2 * WIDTH, WIDTH)
        self.word_out = nn.Linear(WIDTH, 2)
        self.phrase = nn.Linear(2 * WIDTH + delivery, WIDTH)
        self.phrase_out = nn.Linear(WIDTH, 4)

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
        """Logits: each sound's and each word's accuracy and risk, and each phrase's four scores."""
        word_of, phrase_of = batch.word_of_sound, batch.phrase_of_word[batch.word_of_sound]
        alone = self.alone(batch.features).relu()
        alone = functional.dropout(alone, DROPOUT, self.training)
        joined = (phrase_of[1:] == phrase_of[:-1])[:, None]
        before = functional.pad(alone[:-1] * joined, (0, 0, 1, 0))
        after = functional.pad(alone[1:] * joined, (0, 0, 0, 1))
        of_word = _mean(alone, word_of).index_select(0, word_of)
        of_phrase = _mean(alone, phrase_of).index_select(0, phrase_of)
        sounds = self.in_context(torch.cat([alone, before, after, of_word, of_phrase], 1)).relu()
        highest = torch.segment_reduce(sounds, "max", lengths=torch.bincount(word_of))
        words = self.word(torch.cat([_mean(sounds, word_of), highest], 1)).relu()
        pooled = [_mean(sounds, phrase_of), _mean(words, batch.phrase_of_word), batch.delivery]
        phrases = self.phrase(torch.cat(pooled, 1)).relu()
        return self.sound_out(sounds), self.word_out(words), self.phrase_out(phrases)

    def numbers(self) -> list[float]:
        """For each layer its bias, then a row of weights for each input."""
        layers = [layer for layer in self.children() if isinstance(layer, nn.Linear)]
        return torch.cat([p.flatten() for x in layers for p in (x.bias, x.weight.T)]).tolist()
