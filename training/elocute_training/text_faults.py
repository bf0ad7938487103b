"""Makes a right reading wrong by changing its text. The audio stays as it is."""

import functools
from dataclasses import dataclass

from numpy.random import Generator

from . import label_forms, workdir
from .confusions import NEIGHBOURS
from .phones import CONSONANTS, PHONES, VOWELS

type Sounds = tuple[str, ...]

_COMMON_WORDS = 30_000
_ENDINGS = ("S", "Z", "T", "D")


@dataclass(frozen=True)
class Fault:
    """A text that was not what was said. `form` is None for a real word."""

    text: str
    form: str | None
    # Its sounds, and which of them was not said; none when the speaker said one too many.
    sounds: Sounds
    wrong: int | None


@functools.cache
def _real_words() -> dict[Sounds, str]:
    lines = workdir.WORD_COUNTS.read_text(encoding="utf-8-sig").splitlines()[:_COMMON_WORDS]
    words = [word for line in lines if (word := line.split()[0]) in label_forms.american()]
    return {tuple(s.rstrip("012") for s in label_forms.american()[w][0]): w for w in words[::-1]}


def _edits(said: Sounds, rng: Generator) -> list[tuple[Sounds, int | None]]:
    """Every edit of one kind, chosen at random, with the place of the sound that was not said."""
    kind, places = rng.random(), range(len(said))
    if kind < 0.78:
        pairs = [(at, other) for at in places for other in NEIGHBOURS[said[at]]]
    elif kind < 0.85:
        pairs = [(at, o) for at in places for o in (VOWELS if said[at] in VOWELS else CONSONANTS)]
    elif kind < 0.91:
        return [((*said, ending), len(said)) for ending in _ENDINGS if ending != said[-1]]
    elif kind < 0.95:
        return [((*said[:at], sound, *said[at:]), at) for at in places for sound in CONSONANTS]
    else:
        spare = [at for at in places if said[at] in CONSONANTS and len(said) > 2]
        return [(said[:at] + said[at + 1 :], None) for at in spare]
    return [((*said[:at], o, *said[at + 1 :]), at) for at, o in pairs if o != said[at]]


def one_sound_off(text: str, said_outputs: list[int], rng: Generator) -> Fault | None:
    """A real word one sound away where there is one, and now and then a made-up one."""
    edits = _edits(tuple(PHONES[output - 1] for output in said_outputs), rng)
    real = [edit for edit in edits if edit[0] in _real_words()]
    if real and rng.random() < 0.85:
        sounds, wrong = real[rng.integers(len(real))]
        return Fault(_real_words()[sounds], None, sounds, wrong)
    if edits and (real or rng.random() < 0.5):
        sounds, wrong = edits[rng.integers(len(edits))]
        return Fault(text, " ".join(sounds), sounds, wrong)
    return None
