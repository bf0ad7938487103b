"""Each hearing against its own text, and against altered ones, with what a judge should say."""

import difflib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.random import Generator

from . import scorer, text_faults
from .learners import RIGHT_FROM
from .listen import Hearing
from .phones import Form, to_form, to_names

UNKNOWN = float("nan")
# The head's order.
SENTENCE_SCORES = ("total", "accuracy", "fluency", "prosodic")
NATIVE_SENTENCE = (0.95, 0.97, 0.96, 0.95)
WRONG_TEXT_SENTENCE = (0.1, 0.05, UNKNOWN, UNKNOWN)
UNKNOWN_SENTENCE = (UNKNOWN,) * 4
# What an expert would give a word with one cleanly wrong sound, and another word altogether.
FAULTY_WORD, WRONG_WORD = 0.4, 0.1
SWAP_ROUNDS = {"learner": 2, "audiobook": 6, "crowd": 8, "cut word": 5}
# The shares of real and of made-up replacements that are passed off as common words.
COMMONER_SHARE, COMMONEST_CONTENT_WORD = (0.3, 0.7), 0.7
WORDS_PER_SWAP = 9

# An ending cannot be heard before these.
_HIDES = {"-s": ("S", "Z", "SH", "ZH"), "-ed": ("T", "D", "CH", "JH", "TH", "DH")}


@dataclass(frozen=True)
class Word:
    """A word of the text, with its labels from 0 to 1.

    `origin` is "read" as the corpus has it, "swapped" for one a sound or an ending away,
    "replaced" by a quite different one, or "unsaid".
    """

    text: str
    origin: str
    accuracy: float
    mark: str = ""
    form: str | None = None
    # Sounds whose scores are known, and those scores. With none, every sound takes the word's.
    scored: Form = ()
    scores: tuple[float, ...] = ()
    # For a swapped word: its fault, and the word and sounds that were said.
    fault: text_faults.Fault | None = None
    said: tuple[str, Form] = ("", ())
    # In place of the written word's own. Learners' errors are in words as common as any that are
    # said, and a replacement is mostly rarer, or made up.
    commonness: float | None = None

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
class Trial:
    """`variant` names what was done to the text."""

    hearing: Hearing = field(repr=False)
    variant: str
    words: list[Word]
    sentence: Sequence[float] = UNKNOWN_SENTENCE

    def request(self) -> tuple[scorer.Numbers, str, list[str | None]]:
        text = " ".join(word.text + word.mark for word in self.words)
        return self.hearing.evidence, text, [word.form for word in self.words]


def _as_read(hearing: Hearing) -> list[Word]:
    if hearing.scores is None:
        origin, accuracy = ("unsaid", 0.0) if hearing.kind == "noise" else ("read", 1.0)
        marks = hearing.marks or [""] * len(hearing.words)
        return [
            Word(w, origin, accuracy, mark) for w, mark in zip(hearing.words, marks, strict=True)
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


def _possible_faults(
    words: list[Word], placed: list[dict[str, Any]]
) -> list[tuple[int, str, text_faults.Fault]]:
    options = []
    for index, (word, place) in enumerate(zip(words, placed, strict=True)):
        if place["reach"][1] and min((word.accuracy, *word.scores)) > RIGHT_FROM / 2 + 0.1:
            following = [to_names(after["form"])[0] for after in placed[index + 1 : index + 2]]
            options += [
                (index, word.text, fault)
                for fault in text_faults.faults(tuple(to_names(place["forms"][0])))
                if not set(following) & set(_HIDES.get(fault.contrast.split()[-1], ()))
            ]
    return options


def _swapped(word: Word, said: Form, commonness: float | None, fault: text_faults.Fault) -> Word:
    return Word(
        fault.text or word.text,
        "swapped",
        FAULTY_WORD,
        word.mark,
        None if fault.text else _stressed(fault.sounds),
        to_form(fault.sounds),
        tuple(float(at not in fault.wrong) for at in range(len(fault.sounds))),
        fault,
        (word.text, said),
        commonness,
    )


def _stressed(sounds: Sequence[str]) -> str:
    """With the stress on the first full vowel, so that a made-up word looks like any other."""
    vowels = [at for at, sound in enumerate(sounds) if sound[0] in "AEIOU"]
    full = [at for at in vowels if sounds[at] not in ("AH", "IH", "ER")] or vowels
    return " ".join(sound + "1" * (at in full[:1]) for at, sound in enumerate(sounds))


def _without_false_faults(trial: Trial) -> Trial:
    """A swapped-in word that accepts what was said is no fault."""
    accepted = scorer.forms(trial.request()[1], "any")
    words = [
        replace(word, accuracy=UNKNOWN, scored=(), fault=None)
        if word.form is None and any(word.said[1] == tuple(s[0] for s in f) for f in entry["forms"])
        else word
        for word, entry in zip(trial.words, accepted, strict=True)
    ]
    return replace(trial, words=words)


def _misread(words: list[Word], others: Sequence[str], rng: Generator) -> list[Word]:
    """One word put in, replaced or taken out: a skip, a misreading or extra speech."""
    strangers = [text for text in others if text.lower() not in {w.text.lower() for w in words}]
    kind = rng.choice(["unsaid", "replaced", "extra"], p=(0.5, 0.3, 0.2)) if strangers else "extra"
    at = int(rng.integers(len(words) + (kind == "unsaid")))
    new = [] if kind == "extra" else [Word(str(rng.choice(strangers)), str(kind), WRONG_WORD)]
    return words[:at] + new + words[at + (kind != "unsaid") :] or words


def _of(
    engine: scorer.Engine,
    hearing: Hearing,
    other: Hearing,
    chooser: text_faults.Chooser,
    rng: Generator,
) -> Iterator[Trial]:
    """`other` lends the words that were never said."""
    words = _as_read(hearing)
    sentence: Sequence[float] = WRONG_TEXT_SENTENCE if hearing.kind == "noise" else NATIVE_SENTENCE
    if hearing.scores:
        sentence = [hearing.scores[name] / 10 for name in SENTENCE_SCORES]
        given = (" ".join(word["phones"]) for word in hearing.scores["words"])
        fixed = [replace(word, form=form) for word, form in zip(words, given, strict=True)]
        yield Trial(hearing, "corpus", fixed, sentence)
    yield (plain := Trial(hearing, "lexicon", words, sentence))
    if hearing.kind == "noise":
        return

    outline, features = engine.describe(*plain.request())
    placed, commonness = outline["words"], features[:, scorer.columns(("commonness",))[0]]
    ends = np.cumsum([len(place["form"]) * bool(place["reach"][1]) for place in placed])
    options = _possible_faults(words, placed)
    for _ in range(SWAP_ROUNDS.get(hearing.kind, 2) // (2 if hearing.degraded else 1)):
        swapped = list(words)
        for _ in range(1 + len(words) // WORDS_PER_SWAP):
            if picked := chooser.pick(options):
                index, fault = picked
                said = tuple(placed[index]["forms"][0])
                own = max(commonness[ends[index] - 1], rng.uniform(0.3, COMMONEST_CONTENT_WORD))
                usual = own if rng.random() < COMMONER_SHARE[fault.text is None] else None
                swapped[index] = _swapped(words[index], said, usual, fault)
        if swapped != words:
            yield _without_false_faults(Trial(hearing, "swap", swapped))
    if rng.random() < (0.7 if len(words) > 1 else 0.3) and not hearing.degraded:
        misread = _misread(words, other.words, rng)
        # A word that was left out costs its credit, and must not also lower the estimate.
        is_skip = len(misread) > len(words)
        yield Trial(hearing, "misread", misread, sentence if is_skip else UNKNOWN_SENTENCE)
    if rng.random() < (0.15 if len(words) > 1 else 0.4):
        spoken = {text.lower() for text in hearing.words}
        texts = other.words[: 2 * len(words)] if len(words) > 1 else other.words[-1:]
        wrong = [Word(t, "replaced", UNKNOWN if t.lower() in spoken else WRONG_WORD) for t in texts]
        yield Trial(hearing, "wrong text", wrong, WRONG_TEXT_SENTENCE)


def of(engine: scorer.Engine, hearings: Sequence[Hearing]) -> list[Trial]:
    rng = np.random.default_rng(0)
    chooser, lenders = text_faults.Chooser(rng), [h for h in hearings if len(h.words) > 1]
    return [
        trial
        for index in rng.permutation(len(hearings))
        for trial in _of(engine, hearings[index], lenders[rng.integers(len(lenders))], chooser, rng)
    ]
