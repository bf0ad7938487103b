"""Shares each word's sounds out among its letters, none to two each, by Viterbi training."""

from collections import defaultdict

import numpy as np

from ..phones import PHONES
from .sounds import CODES, Sounds, unstressed

LETTERS = "'abcdefghijklmnopqrstuvwxyz"
ROUNDS = 4
_COUNT = len(PHONES)
# A letter's share is numbered: silence, then each sound, then each pair of sounds.
_SHARES = 1 + _COUNT + _COUNT**2


def align(words: list[tuple[str, Sounds]]) -> list[tuple[str, list[Sounds]]]:
    """Each word with the sounds of each letter, less the words with too many sounds to share."""
    by_shape = defaultdict(list)
    for word, sounds in words:
        if len(sounds) <= 2 * len(word):
            by_shape[len(word), len(sounds)].append((word, sounds))
    batches = [
        (
            np.array([[LETTERS.index(letter) for letter in word] for word, _ in group]),
            np.array([[CODES[name] for name in unstressed(sounds)] for _, sounds in group]),
        )
        for group in by_shape.values()
    ]
    scores = _first_scores(batches)
    for _ in range(ROUNDS):
        counts = np.full((len(LETTERS), _SHARES), 0.01)
        paths = [_best_path(letters, phones, scores) for letters, phones in batches]
        for (letters, _phones), (shares, _ends) in zip(batches, paths, strict=True):
            np.add.at(counts, (letters, shares), 1)
        scores = np.log(counts / counts.sum(axis=1, keepdims=True))
    return [
        (word, [sounds[start:end] for start, end in zip([0, *row], row, strict=False)])
        for group, (_, ends) in zip(by_shape.values(), paths, strict=True)
        for (word, sounds), row in zip(group, ends.tolist(), strict=True)
    ]


def _first_scores(batches: list[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    """Words with as many sounds as letters mostly pair them in order."""
    counts = np.full((len(LETTERS), _COUNT), 0.1)
    for letters, phones in batches:
        if letters.shape == phones.shape:
            np.add.at(counts, (letters, phones), 1)
    single = np.log(counts / counts.sum(axis=1, keepdims=True))
    pairs = (single[:, :, None] + single[:, None, :]).reshape(len(LETTERS), -1)
    return np.hstack([np.full((len(LETTERS), 1), np.log(0.1)), single, pairs])


def _best_path(
    letters: np.ndarray, phones: np.ndarray, scores: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """For words of one shape: each letter's share, and where among the sounds it ends."""
    words, length = letters.shape
    places = phones.shape[1] + 1
    share_ending_at = np.zeros((3, words, places), dtype=np.int64)
    share_ending_at[1, :, 1:] = 1 + phones
    share_ending_at[2, :, 2:] = 1 + _COUNT + phones[:, :-1] * _COUNT + phones[:, 1:]
    best = np.full((words, places), -np.inf)
    best[:, 0] = 0
    steps = []
    for position in range(length):
        options = np.full((3, words, places), -np.inf)
        for size in range(3):
            options[size, :, size:] = best[:, : places - size]
        # Rounded, so that equal paths (which l of "ll" is silent) tie and resolve one way.
        options += np.round(scores[letters[:, position, None], share_ending_at] * 256)
        steps.append(options.argmax(axis=0))
        best = options.max(axis=0)
    rows, end = np.arange(words), np.full(words, places - 1)
    shares, ends = np.zeros_like(letters), np.zeros_like(letters)
    for position in reversed(range(length)):
        sizes = steps[position][rows, end]
        shares[:, position], ends[:, position] = share_ending_at[sizes, rows, end], end
        end = end - sizes
    return shares, ends
