"""The scoring head's examples: each hearing against its own text, and against altered ones."""

import difflib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from . import bridge, text_faults
from .learners import RIGHT_FROM
from .listen import Hearing
from .phones import Form, to_form

UNKNOWN = float("nan")
# The head's order.
SENTENCE_SCORES = ("total", "accuracy", "fluency", "prosodic")
NATIVE_SENTENCE = (0.95, 0.97, 0.96, 0.95)
WRONG_TEXT_SENTENCE = (0.1, 0.05, UNKNOWN, UNKNOWN)
UNKNOWN_SENTENCE = (UNKNOWN,) * 4
# What an expert would give a word with one cleanly wrong sound.
FAULTY_WORD = 0.4
SWAP_ROUNDS = {"learner": 4, "native": 2, "word": 1}


@dataclass(frozen=True)
class Word:
    """A word of the text, with its labels from 0 to 1.

    `origin` is "read" as the corpus has it, "swapped" for one a sound away, or "unsaid".
    """

    text: str
    origin: str
    accuracy: float
    form: str | None = None
    # Sounds whose scores are known, and those scores. With none, every sound takes the word's.
    scored: Form = ()
    scores: tuple[float, ...] = ()
    said: Form = ()

    def scores_of(self, form: Sequence[int]) -> list[float]:
        if not self.scored:
            return [self.accuracy if self.origin == "read" else UNKNOWN] * len(form)
        result = [UNKNOWN] * len(form)
        matcher = difflib.SequenceMatcher(None, tuple(form), self.scored, autojunk=False)
        for _, start, end, other_start, other_end in matcher.get_opcodes():
            if end - start == other_end - other_start:
                result[start:end] = self.scores[other_start:other_end]
        return result


@dataclass(frozen=True)
class Example:
    """One phrase. `variant` names what was done to the text."""

    hearing: Hearing = field(repr=False)
    variant: str
    features: NDArray[np.float16]
    sound_scores: list[float]
    words: list[Word]
    lengths: list[int]
    delivery: list[float]
    sentence: tuple[float, ...]
    # The words of the text that alignment skipped; given with its first phrase.
    skipped: list[Word]


def _as_read(hearing: Hearing) -> list[Word]:
    if hearing.scores is None:
        is_noise = hearing.kind == "noise"
        return [
            Word(text, "unsaid" if is_noise else "read", 1.0 - is_noise) for text in hearing.words
        ]
    return [
        Word(
            word["text"],
            "read",
            word["accuracy"] / 10,
            scored=to_form(word["phones"]),
            scores=tuple(score / 2 for score in word["phones-accuracy"]),
        )
        for word in hearing.scores["words"]
    ]


def _swapped(words: list[Word], placed: list[dict[str, Any]], rng: Generator) -> list[Word]:
    result = list(words)
    well_said = [
        index
        for index, word in enumerate(words)
        if placed[index]["reach"][1] and min((word.accuracy, *word.scores)) > RIGHT_FROM / 2 + 0.1
    ]
    for index in rng.permutation(well_said)[: 1 + rng.integers(1 + len(words) // 5)]:
        said = placed[index]["forms"][0] if rng.random() < 0.7 else placed[index]["form"]
        if fault := text_faults.one_sound_off(words[index].text, said, rng):
            scores = tuple(float(at != fault.wrong) for at in range(len(fault.sounds)))
            labels = (to_form(fault.sounds), scores, tuple(said))
            result[index] = Word(fault.text, "swapped", FAULTY_WORD, fault.form, *labels)
    return result


def _misread(words: list[Word], others: Sequence[str], rng: Generator) -> list[Word]:
    """One word put in, replaced or taken out: a skip, a misreading or extra speech."""
    at, kind = int(rng.integers(len(words))), rng.integers(3)
    strangers = [text for text in others if text.lower() not in {w.text.lower() for w in words}]
    new = [Word(str(rng.choice(strangers)), "unsaid", 0.1)] if strangers and kind < 2 else []
    return words[:at] + new + words[at + (kind > 0) :] or words


def _phrases(
    engine: bridge.Engine,
    hearing: Hearing,
    variant: str,
    words: list[Word],
    sentence: Sequence[float],
) -> Iterator[Example]:
    texts, forms = [word.text for word in words], [word.form for word in words]
    outline, features = engine.describe(hearing.evidence, texts, forms)
    placed = outline["words"]
    # A swapped-in word that accepts what was said is no fault.
    words = [
        replace(word, accuracy=UNKNOWN, scored=()) if list(word.said) in place["forms"] else word
        for word, place in zip(words, placed, strict=True)
    ]
    skipped = [word for word, place in zip(words, placed, strict=True) if not place["reach"][1]]
    count = sum(len(place["form"]) for place in placed if place["reach"][1])
    rows = features.reshape(count, features.size // max(count, 1)).astype(np.float16)
    for phrase in outline["phrases"]:
        own = phrase["words"]
        scores = [s for index in own for s in words[index].scores_of(placed[index]["form"])]
        lengths = [len(placed[index]["form"]) for index in own]
        labels = (scores, [words[index] for index in own], lengths, phrase["delivery"])
        yield Example(hearing, variant, rows[: len(scores)], *labels, tuple(sentence), skipped)
        rows, skipped = rows[len(scores) :], []


def of(
    engine: bridge.Engine, hearing: Hearing, other: Hearing, rng: Generator
) -> Iterator[Example]:
    """`other` lends the words that were never said."""
    words = _as_read(hearing)
    sentence: Sequence[float] = WRONG_TEXT_SENTENCE if hearing.kind == "noise" else NATIVE_SENTENCE
    if hearing.scores:
        sentence = [hearing.scores[name] / 10 for name in SENTENCE_SCORES]
        given = (" ".join(word["phones"]) for word in hearing.scores["words"])
        fixed = [replace(word, form=form) for word, form in zip(words, given, strict=True)]
        yield from _phrases(engine, hearing, "corpus", fixed, sentence)
    yield from _phrases(engine, hearing, "lexicon", words, sentence)
    if hearing.kind == "noise":
        return

    placed = engine.describe(hearing.evidence, hearing.words, [None] * len(words))[0]["words"]
    for _ in range(1 if hearing.degraded else SWAP_ROUNDS[hearing.kind]):
        if (swapped := _swapped(words, placed, rng)) != words:
            yield from _phrases(engine, hearing, "swap", swapped, UNKNOWN_SENTENCE)
    if rng.random() < 0.6 and not hearing.degraded:
        misread = _misread(words, other.words, rng)
        yield from _phrases(engine, hearing, "misread", misread, UNKNOWN_SENTENCE)
    if rng.random() < 0.15:
        said = {text.lower() for text in hearing.words}
        texts = other.words[: 2 * len(words)]
        wrong = [Word(text, "unsaid", UNKNOWN if text.lower() in said else 0.1) for text in texts]
        yield from _phrases(engine, hearing, "wrong text", wrong, WRONG_TEXT_SENTENCE)
