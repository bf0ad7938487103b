"""LibriSpeech's readers: who is trained on, and clips cut from their sentences."""

import functools
import itertools
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import soundfile
from numpy.random import Generator

from . import label_forms, workdir
from .clips import Clip
from .frontend import FRAME, RATE
from .labels import ANY_SOUND, Slot, Spike

SUBSETS = ("train-clean-5", "dev-clean", "dev-other", "test-other")
DEVELOPMENT_SPEAKERS = frozenset("1919 2035 2078 3000 5338 5536 6241 6313 6319 7976".split())
LONGEST = 27 * RATE
_SHORTEST_PIECE, _LONGEST_PIECE = 2 * RATE, 9 * RATE
# A word's edge lies at most this many frames from its outermost spike.
_REACH_BEFORE, _REACH_AFTER = 6, 10

type WordBounds = list[tuple[int, int]]


@dataclass(frozen=True)
class Reading:
    path: Path
    speaker: str
    words: tuple[str, ...]
    length: int

    @property
    def held_out(self) -> bool:
        """The encoder never hears these, so that the scoring head sees honest evidence."""
        return zlib.crc32(self.path.stem.encode()) % 100 < 10

    def clip(self) -> Clip:
        slots = [slot for word in self.words for slot in _slots(word)]
        return Clip(self.path, 0, self.length, slots, whole_reading=all_known(self))


@functools.cache
def readings() -> list[Reading]:
    result = []
    for subset in SUBSETS:
        for transcript in sorted((workdir.LIBRISPEECH / subset).rglob("*.trans.txt")):
            for line in transcript.read_text().splitlines():
                name, *words = line.split()
                path, speaker = transcript.with_name(f"{name}.flac"), name.split("-")[0]
                if speaker not in DEVELOPMENT_SPEAKERS and path.exists():
                    lower = tuple(word.lower() for word in words)
                    result.append(Reading(path, speaker, lower, soundfile.info(path).frames))
    return result


def training_readings() -> list[Reading]:
    return [r for r in readings() if not r.held_out and r.length <= LONGEST]


def _slots(word: str) -> list[Slot]:
    """A word that no dictionary has may be any sounds, one a letter at most."""
    known = label_forms.slot(word)
    return [known] if known else [ANY_SOUND] * len(word)


def all_known(reading: Reading) -> bool:
    return all(label_forms.slot(word) for word in reading.words)


def word_bounds(spikes: Sequence[Spike], lead: int, length: int) -> WordBounds:
    """Each slot's first and last sample, from its spikes and its neighbours'."""
    groups = [list(group) for _, group in itertools.groupby(spikes, lambda spike: spike.slot)]
    firsts = [group[0].first for group in groups] + [length]
    lasts = [-length] + [group[-1].last + 1 for group in groups]
    bounds = []
    for index in range(len(groups)):
        start = max((lasts[index] + firsts[index]) / 2, firsts[index] - _REACH_BEFORE)
        end = min((lasts[index + 1] + firsts[index + 1]) / 2, lasts[index + 1] + _REACH_AFTER)
        bounds.append((max(0, int(start * FRAME) - lead), min(length, int(end * FRAME) - lead)))
    return bounds


def pieces(reading: Reading, bounds: WordBounds | None) -> list[Clip]:
    """A long sentence cut between words, as the engine cuts it. Short clips train faster."""
    whole = reading.clip()
    if bounds is None:
        return [whole]

    def cut(first: int, last: int, start: int, end: int) -> list[Clip]:
        middle = [
            word
            for word in range(first + 1, last)
            if start + _SHORTEST_PIECE < bounds[word][0] < end - _SHORTEST_PIECE
        ]
        if end - start < _LONGEST_PIECE or not middle:
            return [Clip(reading.path, start, end, whole.slots[first:last])]
        word = max(middle, key=lambda word: bounds[word][0] - bounds[word - 1][1])
        at = (bounds[word - 1][1] + bounds[word][0]) // 2
        return cut(first, word, start, at) + cut(word, last, at, end)

    return cut(0, len(bounds), 0, reading.length)


def short_clip(reading: Reading, bounds: WordBounds, rng: Generator) -> Clip | None:
    """One word, or a few, cut out and put between silences."""
    count = min(len(bounds), int(rng.choice([1, 1, 1, 2, 3])))
    first = int(rng.integers(len(bounds) - count + 1))
    start, end = bounds[first][0], bounds[first + count - 1][1]
    if end - start < 0.2 * RATE:
        return None
    lead, tail = (int(seconds * RATE) for seconds in rng.uniform(0, 0.3, 2))
    slots = reading.clip().slots[first : first + count]
    return Clip(reading.path, start, end, slots, lead, tail, severity=1.4)


def with_silence(clip: Clip, rng: Generator) -> Clip:
    """Now and then, seconds of silence around a short clip."""
    if clip.length > 8 * RATE or rng.random() > 0.06:
        return clip
    return replace(clip, lead=int(rng.uniform(0, 3) * RATE), tail=int(rng.uniform(0, 3) * RATE))


def noise_clips(count: int, rng: Generator) -> list[Clip]:
    return [Clip(None, 0, int(rng.uniform(0.6, 4) * RATE), []) for _ in range(count)]
