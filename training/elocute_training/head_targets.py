"""What the scoring head should say of each example, and how much each answer matters.

Accuracy follows the experts. Risk decides the verdict, and must also catch a cleanly wrong sound,
which the experts' corpus hardly holds; so altered texts weigh much more for risk than for accuracy.
"""

import math

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from .bridge import Numbers
from .examples import Example, Word

# Rows of accuracy, risk, and the weight of each.
type Targets = tuple[Numbers, Numbers, Numbers]

PERFECT, POOR = 1.0, 0.6
# By who spoke and where the word came from: the weights of accuracy and of risk.
WEIGHTS = {
    ("learner", "read"): (1.0, 1.5),
    ("learner", "swapped"): (0.1, 0.5),
    ("learner", "unsaid"): (0.2, 0.5),
    ("native", "read"): (0.15, 1.0),
    ("native", "swapped"): (0.5, 0.7),
    ("native", "unsaid"): (0.3, 0.5),
}
POOR_WORD_WEIGHT = 1.5
MIDDLING_WORD_WEIGHT = 0.2
# An unaltered word comes round again with every altered text.
REPEAT_WEIGHT = 0.2
DEGRADED_WEIGHT = 0.6
NATIVE_SENTENCE_WEIGHT = 0.1
LOSS_WEIGHTS = {"sound": 6.0, "sound risk": 0.3, "word": 5.0, "word risk": 1.0, "sentence": 6.0}


def _weights(example: Example, word: Word) -> tuple[float, float]:
    speaker = "learner" if example.hearing.kind == "learner" else "native"
    accuracy, risk = WEIGHTS[speaker, word.origin]
    is_repeat = word.origin == "read" and example.variant not in ("corpus", "lexicon")
    scale = (REPEAT_WEIGHT if is_repeat else 1) * (
        DEGRADED_WEIGHT if example.hearing.degraded else 1
    )
    # The corpus's own pronunciations have quirks, which a verdict must not learn to forgive.
    return scale * accuracy, scale * risk * (example.variant != "corpus")


def of(example: Example) -> Targets:
    """For its sounds, its words and itself. NaN is an unknown answer."""
    words = []
    for word in example.words:
        accuracy, risk = _weights(example, word)
        if word.origin == "read" and word.accuracy < PERFECT:
            risk *= POOR_WORD_WEIGHT if word.accuracy <= POOR else MIDDLING_WORD_WEIGHT
        wrong = (
            math.nan
            if math.isnan(word.accuracy)
            else min(1, (PERFECT - word.accuracy) / (PERFECT - POOR))
        )
        words.append((word.accuracy, wrong, accuracy, risk))
    scores = np.array(example.sound_scores)
    weights = np.repeat([_weights(example, word) for word in example.words], example.lengths, 0)
    sounds = np.column_stack([scores, np.clip(1.6 - 2 * scores, 0, 1), weights])
    is_graded = example.hearing.kind == "learner" and example.variant != "wrong text"
    sentence = [[*example.sentence, 1.0 if is_graded else NATIVE_SENTENCE_WEIGHT]]
    return sounds.astype(np.float32), np.array(words, np.float32), np.array(sentence, np.float32)


def _weighted(errors: Tensor, targets: Tensor, weights: Tensor) -> Tensor:
    weights = weights * ~targets.isnan()
    return (errors * weights).sum() / (weights.sum() + 1)


def _squared(logits: Tensor, targets: Tensor, weights: Tensor) -> Tensor:
    return _weighted((logits.sigmoid() - targets.nan_to_num()).square(), targets, weights)


def _surprise(logits: Tensor, targets: Tensor, weights: Tensor) -> Tensor:
    errors = functional.binary_cross_entropy_with_logits(
        logits, targets.nan_to_num(), reduction="none"
    )
    return _weighted(errors, targets, weights)


def loss(outputs: tuple[Tensor, Tensor, Tensor], targets: list[Targets]) -> Tensor:
    sounds, words, phrases = (
        torch.from_numpy(np.concatenate(t)) for t in zip(*targets, strict=True)
    )
    total = LOSS_WEIGHTS["sentence"] * _squared(outputs[2], phrases[:, :4], phrases[:, 4:])
    for name, logits, wanted in (("sound", outputs[0], sounds), ("word", outputs[1], words)):
        total = total + LOSS_WEIGHTS[name] * _squared(logits[:, 0], wanted[:, 0], wanted[:, 2])
        risk = _surprise(logits[:, 1], wanted[:, 1], wanted[:, 3])
        total = total + LOSS_WEIGHTS[f"{name} risk"] * risk
    return total
