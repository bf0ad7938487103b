"""The pronunciations among which training chooses a word's label."""

import functools
import itertools
import json
import re
from collections import defaultdict

from . import workdir
from .labels import Choice, Slot
from .phones import to_form, to_stresses

# In nats. Without it, training drifts to the British forms, which are shorter.
BRITISH_PENALTY = 3.0

_BRITISH_SOUNDS = {
    "ɪə": "IH AH", "ʊə": "UH AH", "ɛː": "EH AH", "ɑː": "AA", "ɔː": "AO", "ɜː": "ER", "iː": "IY",
    "uː": "UW", "ɒ": "AA|AO", "a": "AE", "ʌ": "AH", "ə": "AH", "ᵊ": "AH", "ɛ": "EH", "ɪ": "IH",
    "i": "IY", "ʊ": "UH", "u": "UW", "A": "EY", "I": "AY", "Q": "OW", "W": "AW", "Y": "OY",
    "ʤ": "JH", "ʧ": "CH", "ʃ": "SH", "ʒ": "ZH", "θ": "TH", "ð": "DH", "ŋ": "NG", "ɡ": "G",
    "ɹ": "R", "j": "Y", "h": "HH",
} | {letter: letter.upper() for letter in "bdfklmnpstvwz"}  # fmt: skip
_BRITISH_SOUND = re.compile("|".join(_BRITISH_SOUNDS))


@functools.cache
def american() -> dict[str, list[list[str]]]:
    """CMUdict: each lower-case word's forms in ARPAbet with stress."""
    forms = defaultdict(list)
    for line in workdir.CMUDICT.read_text().splitlines():
        word, *sounds = line.split("#")[0].split()
        forms[word.split("(")[0]].append(sounds)
    return dict(forms)


@functools.cache
def _british_gold() -> dict[str, str | dict[str, str | None]]:
    return dict(json.loads(workdir.BRITISH_GOLD.read_text()))


def _british(word: str) -> list[list[str]]:
    entry = _british_gold().get(word)
    if not isinstance(entry, str):
        return []
    options = [_BRITISH_SOUNDS[sound].split("|") for sound in _BRITISH_SOUND.findall(entry)]
    return [" ".join(sounds).split() for sounds in itertools.product(*options)][:4]


@functools.cache
def slot(word: str) -> Slot | None:
    """The forms of a lower-case word, or None when no dictionary has it."""
    forms = american().get(word, [])
    if not forms and word.endswith("'s"):
        forms = [stem + _possessive(stem[-1]) for stem in american().get(word[:-2], [])]
    choices = [Choice(to_form(sounds), BRITISH_PENALTY) for sounds in _british(word)]
    choices += [Choice(to_form(sounds), 0.0, to_stresses(sounds)) for sounds in forms]
    return tuple({choice.form: choice for choice in choices}.values()) or None


def _possessive(last_sound: str) -> list[str]:
    if last_sound in ("S", "Z", "SH", "ZH", "CH", "JH"):
        return ["IH0", "Z"]
    return ["S" if last_sound in ("P", "T", "K", "F", "TH") else "Z"]
