"""Stage: gather the evidence that the scoring head is fitted on.

No encoder hears a recording that it was trained on: each learner goes to the encoder that left
their fold out, and the natives' readings are held-out ones.
"""

import pickle
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import soundfile
from numpy.random import Generator

from . import augment, bridge, export, learners, natives, train_learners, workdir
from .frontend import FRAME, RATE, Samples

FOLDER = workdir.RUN / "evidence"
LONE_WORDS_PER_READING = 3
NOISE_CLIPS = 150


@dataclass(frozen=True)
class Hearing:
    """One recording as an encoder heard it."""

    kind: str
    speaker: str
    words: tuple[str, ...]
    evidence: bridge.Numbers
    degraded: bool = False
    # A learner's entry in the corpus's scores.json.
    scores: dict[str, Any] | None = None


def _degraded(samples: Samples, rng: Generator) -> Samples:
    choice = rng.random()
    if choice < 0.55:
        return augment.add_noise(samples, rng.uniform(6, 20), rng)
    return augment.telephone(samples, rng) if choice < 0.9 else augment.reverberate(samples, rng)


def _learners(engine: bridge.Engine, fold: int, rng: Generator) -> Iterator[Hearing]:
    for attempt in (attempt for attempt in learners.attempts() if attempt.fold == fold):
        samples, _ = soundfile.read(attempt.path, dtype="float32")
        words = tuple(word["text"] for word in attempt.scores["words"])
        for degraded in (False, True)[: 1 + (rng.random() < 0.5)]:
            evidence = engine.listen(_degraded(samples, rng) if degraded else samples)
            yield Hearing("learner", attempt.speaker, words, evidence, degraded, attempt.scores)


def _lone_word(samples: Samples, rng: Generator) -> Samples:
    lead, tail = (rng.uniform(0, 0.4, 2) * RATE).astype(int)
    padded = np.pad(samples, (lead, max(tail, RATE // 2 - lead - len(samples))))
    if rng.random() < 0.4:
        padded = augment.add_noise(padded, rng.uniform(15, 45), rng)
    return augment.telephone(padded, rng) if rng.random() < 0.6 else padded


def _natives(engine: bridge.Engine, fold: int, rng: Generator) -> Iterator[Hearing]:
    held_out = [reading for reading in natives.readings() if reading.held_out]
    held_out = held_out[fold :: learners.FOLDS]
    for reading in held_out:
        samples, _ = soundfile.read(reading.path, dtype="float32")
        speaker, words, evidence = reading.speaker, reading.words, engine.listen(samples)
        yield Hearing("native", speaker, words, evidence)
        yield Hearing("native", speaker, words, engine.listen(_degraded(samples, rng)), True)
        placed = engine.describe(evidence, words, [None] * len(words))[0]["words"]
        reaches = zip(words, (word["reach"] for word in placed), strict=True)
        long_enough = [(text, start, end) for text, (start, end) in reaches if end - start >= 12]
        for index in rng.permutation(len(long_enough))[:LONE_WORDS_PER_READING]:
            text, start, end = long_enough[index]
            clip = _lone_word(samples[start * FRAME : end * FRAME], rng)
            yield Hearing("word", speaker, (text,), engine.listen(clip))
    for index in rng.integers(len(held_out), size=NOISE_CLIPS):
        reading, evidence = held_out[index], engine.listen(augment.noise(4 * RATE, rng))
        yield Hearing("noise", reading.speaker, reading.words[:8], evidence)


def gather(fold: int) -> None:
    checkpoint, saved = train_learners.fold_checkpoint(fold), FOLDER / f"fold-{fold}.pickle"
    if saved.exists():
        return
    export.export(export.load(checkpoint), checkpoint.with_suffix(".onnx"))
    engine, rng = bridge.Engine(checkpoint.with_suffix(".onnx")), np.random.default_rng(fold)
    heard = [*_learners(engine, fold, rng), *_natives(engine, fold, rng)]
    FOLDER.mkdir(exist_ok=True)
    saved.write_bytes(pickle.dumps([vars(hearing) for hearing in heard]))


def hearings() -> list[Hearing]:
    saved = sorted(FOLDER.glob("*.pickle"))
    return [Hearing(**fields) for path in saved for fields in pickle.loads(path.read_bytes())]


def main() -> None:
    for fold in range(learners.FOLDS):
        gather(fold)


if __name__ == "__main__":
    main()
