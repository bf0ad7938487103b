"""Stage: gather the evidence that the scoring head is fitted on.

No encoder hears a speaker that it was trained on: each learner goes to the encoder that left
their fold out, and the fluent speakers are held-out ones.
"""

import pickle
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import soundfile
from numpy.random import Generator

from . import (
    augment,
    forks,
    judge,
    learners,
    prepare,
    scorer,
    train_learners,
    workdir,
)
from .frontend import FRAME, RATE, Samples

FOLDER = workdir.RUN / "evidence"
DEGRADED_SHARE = 0.35
CUT_WORDS_PER_READING = 2
NOISE_CLIPS = 80
_SHORTEST_WORD = 15
_KINDS = {"librispeech": "audiobook", "speech-commands": "lone word"}


@dataclass(frozen=True)
class Hearing:
    """One recording as an encoder heard it."""

    # "learner", "audiobook", "crowd", "lone word", "cut word" or "noise".
    kind: str
    speaker: str
    words: tuple[str, ...]
    evidence: scorer.Numbers
    degraded: bool = False
    # A learner's entry in the corpus's scores.json.
    scores: dict[str, Any] | None = None
    # The punctuation that follows each word.
    marks: tuple[str, ...] = ()


def _degraded(samples: Samples, rng: Generator) -> Samples:
    choice = rng.random()
    if choice < 0.55:
        return augment.add_noise(samples, rng.uniform(6, 20), rng)
    return augment.telephone(samples, rng) if choice < 0.9 else augment.reverberate(samples, rng)


def _heard(
    engine: scorer.Engine, samples: Samples, rng: Generator
) -> Iterator[tuple[scorer.Numbers, bool]]:
    yield engine.listen(samples), False
    if rng.random() < DEGRADED_SHARE:
        yield engine.listen(_degraded(samples, rng)), True


def _learners(engine: scorer.Engine, fold: int, rng: Generator) -> Iterator[Hearing]:
    for attempt in (attempt for attempt in learners.attempts() if attempt.fold == fold):
        words = tuple(word["text"] for word in attempt.scores["words"])
        for heard in _heard(engine, soundfile.read(attempt.path, dtype="float32")[0], rng):
            yield Hearing("learner", attempt.speaker, words, *heard, attempt.scores)


def _between_silences(samples: Samples, rng: Generator) -> Samples:
    lead, tail = (rng.uniform(0, 0.4, 2) * RATE).astype(int)
    padded = np.pad(samples, (lead, max(tail, RATE // 2 - lead - len(samples))))
    return augment.add_noise(padded, rng.uniform(25, 55), rng) if rng.random() < 0.5 else padded


def _marks(text: str, words: tuple[str, ...]) -> tuple[str, ...]:
    marks = []
    for word in words:
        text = text[text.index(word) + len(word) :]
        marks.append("," if text[:1] in tuple(",.;:!?") else "")
    return tuple(marks)


def _most_like_lone_words(reaches: Sequence[Sequence[int]], rng: Generator) -> list[int]:
    """The words that are long enough and come before a pause, those after one too first."""
    edges = [-1, *(frame for reach in reaches for frame in reach), -1]
    pauses = [end != start for end, start in zip(edges[::2], edges[1::2], strict=True)]
    long_enough = [at for at, (start, end) in enumerate(reaches) if end - start >= _SHORTEST_WORD]
    before_pause = [at for at in long_enough if pauses[at + 1]]
    return sorted(before_pause, key=lambda at: (not pauses[at], rng.random()))


def _natives(engine: scorer.Engine, fold: int, rng: Generator) -> Iterator[Hearing]:
    held_out = [reading for reading in prepare.readings() if reading.source.held_out]
    held_out = held_out[fold :: learners.FOLDS]
    for reading in held_out:
        samples, _ = soundfile.read(reading.path, dtype="float32")
        speaker, words = reading.source.speaker, tuple(word.text for word in reading.words)
        kind, marks = _KINDS.get(reading.corpus, "crowd"), _marks(reading.source.text, words)
        heard = [
            Hearing(kind, speaker, words, *each, marks=marks)
            for each in _heard(engine, samples, rng)
        ]
        yield from heard
        placed = engine.describe(heard[0].evidence, " ".join(words), [None] * len(words))[0]
        reaches = [word["reach"] for word in placed["words"]]
        for index in _most_like_lone_words(reaches, rng)[
            : CUT_WORDS_PER_READING * (len(words) > 5)
        ]:
            start, end = reaches[index]
            clip = _between_silences(samples[start * FRAME : end * FRAME], rng)
            for each in _heard(engine, clip, rng):
                yield Hearing("cut word", speaker, (words[index],), *each)
    for index in rng.integers(len(held_out), size=NOISE_CLIPS):
        reading, evidence = held_out[index], engine.listen(augment.noise(4 * RATE, rng))
        words = tuple(word.text for word in reading.words[:8])
        yield Hearing("noise", reading.source.speaker, words, evidence)


def gather(fold: int) -> None:
    checkpoint, saved = train_learners.fold_checkpoint(fold), FOLDER / f"fold-{fold}.pickle"
    if saved.exists():
        return
    engine = scorer.Engine(train_learners.exported(checkpoint).read_bytes(), judge.unfitted())
    rng = np.random.default_rng(fold)
    heard = [*_learners(engine, fold, rng), *_natives(engine, fold, rng)]
    workdir.write(saved, pickle.dumps([vars(hearing) for hearing in heard]))


def hearings() -> list[Hearing]:
    saved = sorted(FOLDER.glob("*.pickle"))
    return [Hearing(**fields) for path in saved for fields in pickle.loads(path.read_bytes())]


def main() -> None:
    forks.each(gather, range(learners.FOLDS))


if __name__ == "__main__":
    main()
