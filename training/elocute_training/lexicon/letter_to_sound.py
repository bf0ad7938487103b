"""Trains the small network that guesses unknown words. core/src/text/guess.rs runs it.

It reads a word from its last letter to its first, because endings decide stress.
"""

import struct
import zlib
from collections import Counter
from dataclasses import dataclass

import numpy as np
import torch
from torch import nn

from .letter_alignment import LETTERS, align
from .sounds import CODES, NO_SOUND, Sounds

REACH = 5  # Letters seen on each side.
HISTORY = 3  # Earlier outputs seen.
_SYMBOLS = len(LETTERS) + 1  # 0 is beyond the word.
_LETTER_ROWS = (2 * REACH + 1) * _SYMBOLS


@dataclass(frozen=True)
class Recipe:
    widths: tuple[int, int] = (320, 256)
    epochs: int = 5
    batch: int = 1024
    rarest_output: int = 12


def is_held_out(word: str) -> bool:
    """One word in 40 is kept from training, to measure the guesses."""
    return zlib.crc32(word.encode()) % 40 == 0


def train(words: list[tuple[str, Sounds]], recipe: Recipe) -> bytes:
    """The network, as the lexicon stores it."""
    aligned = align([(word, sounds) for word, sounds in words if set(word) <= set(LETTERS)])
    counts = Counter(share for _, shares in aligned for share in shares)
    outputs = sorted(share for share, count in counts.items() if count >= recipe.rarest_output)
    inputs, targets = _examples(aligned, {share: index for index, share in enumerate(outputs)})

    torch.manual_seed(0)
    first, second = recipe.widths
    table = nn.EmbeddingBag(_LETTER_ROWS + HISTORY * (len(outputs) + 1) + 2, first, mode="sum")
    nn.init.normal_(table.weight, std=0.1)
    hidden, last = nn.Linear(first, second), nn.Linear(second, len(outputs))
    _fit(nn.Sequential(table, nn.ReLU(), hidden, nn.ReLU(), last), inputs, targets, recipe)

    packed = struct.pack("<3H", len(outputs), first, second)
    for share in outputs:
        packed += bytes([*(CODES[sound] for sound in share), NO_SOUND, NO_SOUND][:2])
    layers = [torch.vstack([layer.weight.T, layer.bias]) for layer in (hidden, last)]
    return packed + b"".join(_pack_rows(rows.detach().numpy()) for rows in [table.weight, *layers])


def _examples(
    aligned: list[tuple[str, list[Sounds]]], outputs: dict[Sounds, int]
) -> tuple[torch.Tensor, torch.Tensor]:
    """For each letter: the first layer's rows that describe it, and the right output."""
    # All words in one run, with a gap between them that no window reaches across.
    letters, said, stressed = [0] * REACH, [0] * REACH, [0] * REACH
    for word, shares in aligned:
        if not all(share in outputs for share in shares):
            continue
        has_stress = False
        for letter, share in zip(reversed(word), reversed(shares), strict=True):
            letters.append(1 + LETTERS.index(letter))
            said.append(1 + outputs[share])
            stressed.append(has_stress)
            has_stress = has_stress or any(sound.endswith("1") for sound in share)
        for run in (letters, said, stressed):
            run += [0] * REACH
    letter_run, said_run, stress_run = (torch.tensor(run) for run in (letters, said, stressed))
    at = letter_run.nonzero()[:, 0]
    choices = len(outputs) + 1
    columns = [slot * _SYMBOLS + letter_run[at + slot - REACH] for slot in range(2 * REACH + 1)]
    columns += [_LETTER_ROWS + back * choices + said_run[at - 1 - back] for back in range(HISTORY)]
    columns.append(_LETTER_ROWS + HISTORY * choices + stress_run[at])
    return torch.stack(columns, dim=1), said_run[at] - 1


def _fit(network: nn.Module, inputs: torch.Tensor, targets: torch.Tensor, recipe: Recipe) -> None:
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    steps = recipe.epochs * -(-len(targets) // recipe.batch)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 8e-3, steps, pct_start=0.1)
    torch.set_flush_denormal(True)
    for epoch in range(recipe.epochs):
        for batch in torch.randperm(len(targets)).split(recipe.batch):
            loss = nn.functional.cross_entropy(network(inputs[batch]), targets[batch])
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
        print(f"letter-to-sound epoch {epoch + 1}: last loss {loss.item():.3f}", flush=True)


def _pack_rows(rows: np.ndarray) -> bytes:
    scales = np.maximum(np.abs(rows).max(axis=1), 1e-9) / 127
    return b"".join(
        struct.pack("<f", scale) + np.round(row / scale).astype(np.int8).tobytes()
        for row, scale in zip(rows, scales, strict=True)
    )
