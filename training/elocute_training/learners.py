"""speechocean762's training speakers, with the experts' scores."""

import difflib
import functools
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import soundfile

from . import label_forms, workdir
from .clips import Clip, Stretch
from .confusions import accent
from .frontend import speech_span
from .labels import Choice, Slot, any_other_sound
from .phones import OUTPUT_OF, Form, to_form, to_stresses

DEVELOPMENT_SPEAKERS = frozenset(
    "0006 0036 0056 0135 1033 1197 1439 1447 2059 2089 2244 2981 3020 "
    "3088 5195 5424 6010 7001 7551 9556 9600 9613 9619 9639 9646".split()
)
FOLDS = 2
SENTENCE_SCORES = ("accuracy", "fluency", "prosodic", "total")
# Of the experts' 0 to 2: from here up a sound is its label, and under the second anything but.
RIGHT_FROM, WRONG_BELOW = 1.5, 0.9
_ACCENT = accent(2.5)
# The blank wins wherever the encoder is unsure, so a cheap loss would teach it to hear nothing.
_WRONG = any_other_sound(1.0, 3.5)
_OLDEST_CHILD = 15
_LOT_VOWELS = to_form(["AA", "AO"])
_SPEECH_DEPTH_DB, _MARGIN_FRAMES = 30, 15


@dataclass(frozen=True)
class Attempt:
    """One recording. `scores` is its entry in the corpus's scores.json."""

    path: Path
    speaker: str
    fold: int
    scores: dict[str, Any]

    def clip(self) -> Clip:
        slots: list[Slot] = []
        meant: list[Slot] = []
        rows, doubts = [], {}
        sentence = [self.scores[name] / 10 for name in SENTENCE_SCORES]
        for word in self.scores["words"]:
            sounds = word["phones"]
            marks = to_stresses(sounds) if word["stress"] == 10 else [np.nan] * len(sounds)
            rights = _meant(word["text"].lower(), to_form(sounds))
            for right, mark, score in zip(rights, marks, word["phones-accuracy"], strict=True):
                meant.append(tuple(Choice((sound,), 0.0, (mark,)) for sound in right))
                # The experts let much of an accent pass.
                if score >= RIGHT_FROM:
                    doubts[len(slots)] = _ACCENT
                slots.append(_slot(meant[-1], score))
                rows.append([score / 2, word["accuracy"] / 10, *sentence])
        samples, _ = soundfile.read(self.path, dtype="float32")
        return Clip(
            [Stretch(self.path, *speech_span(samples, _SPEECH_DEPTH_DB, _MARGIN_FRAMES))],
            slots,
            doubts,
            severity=0.5,
            # Half of these speakers are children already.
            lowest_warp=0.9,
            meant=meant,
            scores=np.array(rows, np.float32),
        )


def _meant(word: str, listed: Form) -> list[tuple[int, ...]]:
    """The right sounds in each place: the corpus's, and the nearest dictionary form's.

    The corpus writes the vowel of *not* as that of *nut*. Learning that would merge the two.
    """
    result: list[tuple[int, ...]] = [(sound,) for sound in listed]
    forms = [choice.form for choice in label_forms.words(word, "any")[0].slot]
    matchers = [difflib.SequenceMatcher(None, listed, form) for form in forms]
    nearest = max(range(len(matchers)), key=lambda index: matchers[index].ratio())
    for kind, start, end, other_start, other_end in matchers[nearest].get_opcodes():
        if kind == "replace" and end - start == other_end - other_start:
            for at, other in zip(range(start, end), forms[nearest][other_start:], strict=False):
                is_lot = listed[at] == OUTPUT_OF["AH"] and other in _LOT_VOWELS
                result[at] = _LOT_VOWELS if is_lot else (listed[at], other)
    return result


def _slot(expected: Slot, score: float) -> Slot:
    """The experts say how right a sound was but not what was said, so the model fills that in."""
    if score >= RIGHT_FROM:
        return expected
    right = {choice.form for choice in expected}
    others = tuple(rival for rival in _WRONG[expected[0].form[0]] if rival.form not in right)
    return others if score < WRONG_BELOW else (*expected, *others)


def _table(name: str) -> dict[str, str]:
    lines = (workdir.SPEECHOCEAN / "train" / name).read_text().splitlines()
    return dict(line.split(maxsplit=1) for line in lines)


@functools.cache
def is_child(speaker: str) -> bool:
    return int(_table("spk2age")[speaker]) <= _OLDEST_CHILD


@functools.cache
def attempts() -> list[Attempt]:
    """Everyone but the development speakers, in folds that are alike in skill."""
    scores = json.loads((workdir.SPEECHOCEAN / "scores.json").read_text())
    speaker_of = {key: s for key, s in _table("utt2spk").items() if s not in DEVELOPMENT_SPEAKERS}

    def skill(speaker: str) -> tuple[float, str]:
        return sum(scores[key]["total"] for key, s in speaker_of.items() if s == speaker), speaker

    ranked = sorted(set(speaker_of.values()), key=skill)
    paths = _table("wav.scp")
    return [
        Attempt(
            workdir.SPEECHOCEAN / paths[key], speaker, ranked.index(speaker) % FOLDS, scores[key]
        )
        for key, speaker in speaker_of.items()
    ]
