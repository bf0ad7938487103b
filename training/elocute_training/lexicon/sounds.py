"""Sounds as the lexicon stores them: ARPAbet with stress digits, and two British additions."""

from ..phones import PHONES

type Sounds = tuple[str, ...]

SHORT_O = "OH"  # British /ɒ/. It takes a stress digit, like any vowel.
GLIDE = "AX"  # The end of British /ɪə/, /eə/ and /ʊə/.
NO_SOUND = 127

CODES = {name: index for index, name in enumerate(PHONES)} | {GLIDE: 3 * len(PHONES) + 3}
for _stress in range(3):
    CODES |= {f"{name}{_stress}": _stress * len(PHONES) + CODES[name] for name in PHONES}
    CODES[f"{SHORT_O}{_stress}"] = 3 * len(PHONES) + _stress


def is_vowel(sound: str) -> bool:
    return sound[-1].isdigit()


def unstressed(sounds: Sounds) -> Sounds:
    return tuple(sound.rstrip("012") for sound in sounds)
