"""A training clip, and batches of clips of about the same length."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
from numpy.random import Generator
from numpy.typing import NDArray

from . import augment
from .frontend import FRAME, RATE, Samples
from .labels import Slot

BATCH_SAMPLES = 20 * RATE
# Few distinct shapes let the matrix library reuse its kernels.
LENGTH_STEP = 8 * FRAME


@dataclass(frozen=True)
class Clip:
    """Samples `start..end` of a file, between silences. With no path it is noise alone."""

    path: Path | None
    start: int
    end: int
    slots: Sequence[Slot]
    lead: int = 0
    tail: int = 0
    severity: float = 1.0
    lowest_warp: float = 0.8
    # A whole sentence with one slot a word, whose word bounds are worth keeping.
    whole_reading: bool = False
    # For each slot, the experts' scores that follow stress in `encoder.QUALITIES`, from 0 to 1.
    scores: NDArray[np.float32] | None = None

    @property
    def length(self) -> int:
        return self.lead + self.end - self.start + self.tail

    def samples(self, length: int, rng: Generator) -> Samples:
        if self.path is None:
            return augment.noise(length, rng)
        speech, _ = soundfile.read(self.path, start=self.start, stop=self.end, dtype="float32")
        return np.pad(speech, (self.lead, length - self.lead - len(speech)))


def batches(clips: Sequence[Clip], rng: Generator) -> list[list[Clip]]:
    result: list[list[Clip]] = [[]]
    for clip in sorted(clips, key=lambda clip: clip.length * rng.uniform(0.98, 1.02)):
        if result[-1] and (len(result[-1]) + 0.5) * clip.length > BATCH_SAMPLES:
            result.append([])
        result[-1].append(clip)
    return [result[index] for index in rng.permutation(len(result))]


def features(batch: Sequence[Clip], rng: Generator) -> NDArray[np.float32]:
    """Augmented log-mel. Padding is real silence under the clip's noise, so it needs no mask."""
    length = -(-max(clip.length for clip in batch) // LENGTH_STEP) * LENGTH_STEP
    return np.stack(
        [
            augment.masked_features(
                augment.degrade(clip.samples(length, rng), rng, clip.severity),
                rng,
                clip.lowest_warp,
            )
            for clip in batch
        ]
    )
