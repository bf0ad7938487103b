"""Clips of fluent speech: whole readings, pieces of them, words cut out, and spliced errors."""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from . import clips, prepare, splicing, synthesise
from .clips import Clip, Stretch
from .confusions import accent
from .encoder import POSITIONS
from .frontend import FRAME, HOP, RATE
from .labels import any_other_sound
from .placements import Placement, Placements
from .prepare import Reading

# How often a pass over the data hears each reading of a corpus.
TIMES_HEARD = {
    "librispeech": 1.0,
    "common-voice-1": 2.2,
    "common-voice": 2.0,
    "transcribed": 2.0,
    "speech-commands": 0.4,
    "arctic": 0.5,
}
SYNTHETIC_TIMES_HEARD = 1.5
SPLICED_SHARE = 0.35
CUT_WORDS_PER_SECOND, LONE_SYLLABLES_PER_SECOND = 0.08, 0.12
# Hearing a reading whole again renews its placement.
WHOLE_SHARE = 0.08
# Most speakers of unknown accent are natives, and most sounds of a guessed form are right.
_UNKNOWN_ACCENT, _GUESSED = accent(5.0), any_other_sound(4.0, 4.0)
# But about half of those who gave Common Voice their accent in 2023 were not natives.
_ACCENTS = {"transcribed": accent(3.0)}
# Splicing needs many readings by one voice in one room.
_SPLICED_CORPORA = ("librispeech", "arctic")
_SHORTEST_PIECE = RATE
# A word's edge lies at most this far from its outermost spike.
_REACH_BEFORE, _REACH_AFTER = 7 * FRAME, 11 * FRAME


def whole(reading: Reading) -> Clip:
    usual = {} if reading.source.dialect else _ACCENTS.get(reading.corpus, _UNKNOWN_ACCENT)
    doubts = {at: _GUESSED if word.guessed else usual for at, word in enumerate(reading.words)}
    return Clip(
        [Stretch(reading.path, reading.start, reading.end)],
        [word.slot for word in reading.words],
        {at: rivals for at, rivals in doubts.items() if rivals},
        whole_reading=True,
    )


def _edges(reading: Reading, placement: Placement) -> tuple[list[int], list[int]]:
    """Where each word starts and ends, from its spikes and its neighbours'."""
    samples, words = placement["sample"], np.arange(len(reading.words))
    last = len(samples) - 1
    firsts = samples[np.searchsorted(placement["word"], words).clip(max=last)]
    lasts = samples[(np.searchsorted(placement["word"], words, "right") - 1).clip(min=0)]
    between = (lasts[:-1] + firsts[1:]) // 2
    starts = np.maximum([reading.start, *between], firsts - _REACH_BEFORE)
    return starts.tolist(), np.minimum([*between, reading.end], lasts + _REACH_AFTER).tolist()


def _part(clip: Clip, words: range, start: int, end: int) -> Clip:
    doubts = {at - words.start: rivals for at, rivals in clip.doubts.items() if at in words}
    stretch = clip.stretches[0]._replace(start=start, end=end)
    return Clip([stretch], clip.slots[words.start : words.stop], doubts)


def _pieces(
    starts: Sequence[int], ends: Sequence[int], words: range, longest: float
) -> list[range]:
    """Cut at the longest pauses, as the engine cuts. Short clips also train faster."""
    start, end = starts[words.start], ends[words.stop - 1]
    middle = [at for at in words if start + _SHORTEST_PIECE < starts[at] < end - _SHORTEST_PIECE]
    if end - start < longest or not middle:
        return [words]
    cut = max(
        middle, key=lambda at: (starts[at] - ends[at - 1], -abs(2 * starts[at] - start - end))
    )
    halves = (range(words.start, cut), range(cut, words.stop))
    return [piece for half in halves for piece in _pieces(starts, ends, half, longest)]


def _varied(clip: Clip, rng: Generator) -> Clip:
    """At another tempo, and now and then amid silence."""
    tempo = float(np.exp(rng.uniform(-0.25, 0.25))) if rng.random() < 0.5 else 1.0
    longest = 2.0 if rng.random() < 0.03 else 0.25 if clip.frames < 60 else 0.05
    lead, tail = (int(seconds * RATE) for seconds in rng.uniform(0, longest, 2))
    return replace(clip, hop=int(clip.hop * tempo), lead=lead, tail=tail, whole_reading=False)


def _slower(word: Clip, rng: Generator) -> Clip:
    """A word spoken alone lasts longer than in a sentence."""
    return _varied(replace(word, hop=int(HOP * rng.uniform(0.7, 1))), rng)


class Mixture:
    """Deals the training speakers' readings out evenly over the rounds of a run."""

    def __init__(self, placements: Placements) -> None:
        self._placements = placements
        self._synthetic = synthesise.clips() + synthesise.clips(synthesise.DRILLS)
        self._readings = [r for r in prepare.readings() if not r.source.held_out]

    def deal(self, first: float, last: float, rng: Generator) -> list[Clip]:
        """The clips between two points of the run, which are counted in passes over the data."""

        def times(name: object, rate: float) -> range:
            phase = zlib.crc32(str(name).encode()) / 2**32
            return range(int(first * rate + phase), int(last * rate + phase))

        donors, result = self._donors(), clips.noise(int(200 * (last - first)), rng)
        for reading in self._readings:
            for _ in times(reading.path.parts[-2:], TIMES_HEARD[reading.corpus]):
                result += self._clips_of(reading, donors.get(reading.source.speaker), rng)
        for clip in self._synthetic:
            heard = times(clip.stretches[0].path.name, SYNTHETIC_TIMES_HEARD)
            result += [_varied(clip, rng) for _ in heard]
        # A long reading that could not be cut may be slowed past the encoder's last position.
        return [clip for clip in result if clip.frames <= POSITIONS - clips.FRAME_STEP]

    def _donors(self) -> dict[str, splicing.Donor]:
        by_speaker = defaultdict(list)
        for reading in self._readings:
            if reading.corpus in _SPLICED_CORPORA and reading.path in self._placements:
                placed = (reading.path, self._placements[reading.path])
                by_speaker[reading.source.speaker].append(placed)
        return {speaker: splicing.Donor(placed) for speaker, placed in by_speaker.items()}

    def _clips_of(
        self, reading: Reading, donor: splicing.Donor | None, rng: Generator
    ) -> Iterator[Clip]:
        clip, placement = whole(reading), self._placements.get(reading.path)
        if len(reading.words) == 1:
            yield _varied(clip, rng)
            return
        if placement is None or rng.random() < WHOLE_SHARE:
            yield clip
            return
        starts, ends = _edges(reading, placement)
        for words in _pieces(starts, ends, range(len(starts)), rng.uniform(3, 9) * RATE):
            piece = _part(clip, words, starts[words.start], ends[words.stop - 1])
            if donor and rng.random() < SPLICED_SHARE:
                own = placement[np.isin(placement["word"], words)]
                piece = splicing.spliced(piece, own, donor, rng) if len(own) > 2 else piece
            yield _varied(piece, rng)
        seconds = (reading.end - reading.start) / RATE
        for _ in range(rng.poisson(LONE_SYLLABLES_PER_SECOND * seconds)):
            if donor and (syllable := donor.lone_syllable(rng)):
                yield _slower(syllable, rng)
        # A word before a pause is the most like one spoken alone.
        lengths = np.maximum(np.subtract(ends, starts), 1)
        pauses = np.subtract([*starts[1:], reading.end + 1], ends) > 0
        weights = lengths * (1 + 3 * pauses) * (lengths > RATE // 4)
        count = rng.poisson(CUT_WORDS_PER_SECOND * seconds)
        for at in rng.choice(len(ends), count, p=weights / weights.sum()) if weights.any() else ():
            yield _slower(_part(clip, range(at, at + 1), starts[at], ends[at]), rng)
