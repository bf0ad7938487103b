"""What the scoring head should say of each example, and how much each answer matters.

Accuracy follows the experts. Risk decides the verdict, and must also catch a cleanly wrong sound,
which the experts' corpus hardly holds; so altered texts weigh much more for risk than for accuracy.
"""

import math

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from . import head, learners
from .examples import Example
from .scorer import Numbers
from .trials import UNKNOWN, Word

# For sounds, words and the phrase: rows of the answers, then of their weights.
type Targets = tuple[Numbers, Numbers, Numbers]

CLEARLY_HEARD, HARDLY_HEARD = 0.7, 0.35
PERFECT, POOR, SPOKEN = 1.0, 0.6, 0.5
# By who spoke and where the word came from: the weights of accuracy and of risk.
WEIGHTS = {
    ("learner", "read"): (1.0, 1.5),
    ("learner", "swapped"): (0.03, 0.25),
    ("learner", "replaced"): (0.1, 0.5),
    ("learner", "unsaid"): (0.0, 0.5),
    ("native", "read"): (0.1, 2.2),
    ("native", "swapped"): (0.1, 0.5),
    ("native", "replaced"): (0.1, 0.5),
    ("native", "unsaid"): (0.0, 0.5),
}
# Of a swapped word's risk. An ending leaves the least evidence, and would be the first forgiven.
FAULT_WEIGHTS = {"practised": 1.2, "neighbour": 0.7, "ending": 2.2, "consonant": 0.7, "accent": 0.8}
POOR_WORD_WEIGHT = 2.0
# The experts mark few of children's words, so the head would learn to pass them all.
CHILD_POOR_WORD_WEIGHT = 2.0
MIDDLING_WORD_WEIGHT = 0.2
UNSAID_WEIGHT = 2.0
LONE_WORD_WEIGHT = 3.5
# An unaltered word comes round again with every altered text.
REPEAT_WEIGHT = 0.15
DEGRADED_WEIGHT = 0.6
NATIVE_SENTENCE_WEIGHT = 0.1
# For each answer in turn.
SOUND_LOSS, WORD_LOSS, SENTENCE_LOSS = (12.0, 0.3), (7.0, 1.0, 1.0), 6.0


def _weights(example: Example, word: Word) -> tuple[float, float]:
    hearing, variant = example.trial.hearing, example.trial.variant
    accuracy, risk = WEIGHTS["learner" if hearing.scores else "native", word.origin]
    is_repeat = word.origin == "read" and variant not in ("corpus", "lexicon")
    scale = (REPEAT_WEIGHT if is_repeat else 1) * (DEGRADED_WEIGHT if hearing.degraded else 1)
    if word.origin in ("read", "replaced") and len(hearing.words) == 1:
        risk *= LONE_WORD_WEIGHT
    if word.fault:
        risk *= FAULT_WEIGHTS[word.fault.kind]
    # The corpus's own pronunciations have quirks, which a verdict must not learn to forgive.
    return scale * accuracy, scale * risk * (variant != "corpus")


def _may_be_misread(rows: NDArray[np.float16]) -> bool:
    """Nobody checked the natives' words, and some are cut short, misread or given an ending."""
    is_hardly_heard = len(rows) > 2 and rows[:, head.column("support")].mean() < HARDLY_HEARD
    return bool(is_hardly_heard or rows[-1, head.column("added_ending")] >= CLEARLY_HEARD)


def _wrongness(example: Example, word: Word, rows: NDArray[np.float16]) -> float:
    """The experts often pass a consonant that courses drill. A verdict must not learn that."""
    wrong = (PERFECT - word.accuracy) / (PERFECT - POOR)
    if not example.trial.hearing.scores and word.origin == "read" and _may_be_misread(rows):
        return UNKNOWN
    if example.trial.hearing.scores and word.origin == "read" and wrong < 1:
        is_drilled = rows[:, head.column("confusions")] >= CLEARLY_HEARD
        if (is_drilled & (rows[:, head.column("other_word")] >= CLEARLY_HEARD)).any():
            return 1.0
        if is_drilled.any():
            return UNKNOWN
    return wrong if math.isnan(wrong) else min(1, wrong)


def _of_word(example: Example, word: Word, rows: NDArray[np.float16]) -> tuple[float, ...]:
    accuracy, risk = _weights(example, word)
    saying = risk * (UNSAID_WEIGHT if word.origin == "unsaid" else 1)
    if word.origin == "read" and word.accuracy < PERFECT:
        is_child = learners.is_child(example.trial.hearing.speaker)
        poor = POOR_WORD_WEIGHT * (CHILD_POOR_WORD_WEIGHT if is_child else 1)
        risk *= poor if word.accuracy <= POOR else MIDDLING_WORD_WEIGHT
    # The experts do not say whether a word that they gave next to nothing was spoken.
    is_unsure = word.origin == "read" and word.accuracy < 0.2
    unsaid = (
        UNKNOWN if is_unsure or example.trial.variant == "wrong text" else word.origin == "unsaid"
    )
    answers = (word.accuracy, _wrongness(example, word, rows), float(unsaid))
    return *answers, accuracy, risk, saying


def of(example: Example) -> Targets:
    """NaN is an unknown answer."""
    by_word = np.split(example.features, np.cumsum(example.lengths)[:-1])
    words = [_of_word(example, *each) for each in zip(example.words, by_word, strict=True)]
    scores = np.array(example.sound_scores)
    weights = np.repeat([_weights(example, word) for word in example.words], example.lengths, 0)
    sounds = np.column_stack([scores, np.clip(1.6 - 2 * scores, 0, 1), weights])
    trial = example.trial
    is_graded = trial.hearing.scores and trial.variant != "wrong text"
    is_unchecked = not trial.hearing.scores and len(words) == 1 and math.isnan(words[0][1])
    weight = 1.0 if is_graded else NATIVE_SENTENCE_WEIGHT * (not is_unchecked)
    sentence = [[*trial.sentence, *[weight] * 4]]
    return sounds.astype(np.float32), np.array(words, np.float32), np.array(sentence, np.float32)


def _errors(logits: Tensor, rows: Tensor, scores: int) -> Tensor:
    """The weighted mean for each answer: squared error for the first `scores`, then surprise."""
    answers, weights = rows.chunk(2, 1)
    weights, answers = weights * ~answers.isnan(), answers.nan_to_num()
    squares = (logits.sigmoid() - answers).square()
    surprise = functional.binary_cross_entropy_with_logits(logits, answers, reduction="none")
    errors = torch.cat([squares[:, :scores], surprise[:, scores:]], 1)
    return (errors * weights).sum(0) / (weights.sum(0) + 1)


def loss(outputs: tuple[Tensor, Tensor, Tensor], targets: list[Targets]) -> Tensor:
    sounds, words, phrases = (
        torch.from_numpy(np.concatenate(t)) for t in zip(*targets, strict=True)
    )
    return (
        _errors(outputs[0], sounds, 1) @ torch.tensor(SOUND_LOSS)
        + _errors(outputs[1], words, 1) @ torch.tensor(WORD_LOSS)
        + _errors(outputs[2], phrases, 4).mean() * SENTENCE_LOSS
    )
