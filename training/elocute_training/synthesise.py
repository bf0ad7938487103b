"""Stage: synthesise fluent speech with wrong sounds, wrong stress, lone words and British forms.

Real corpora hardly hold a cleanly wrong sound, so an encoder trained on them alone learns to hear
the word it expects.
"""

import json
import math
import re
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import onnxruntime
import soundfile
import soxr
from huggingface_hub import hf_hub_download
from numpy.random import Generator
from piper import PiperConfig, PiperVoice, SynthesisConfig

from . import label_forms, natives, workdir
from .clips import Clip
from .confusions import NEIGHBOURS
from .frontend import RATE
from .labels import Choice, Slot
from .phones import CONSONANTS, OUTPUT_OF, VOWELS

# Each voice, and how many clips it speaks. The British one is several times slower.
VOICES = {
    "en/en_US/ljspeech/medium/en_US-ljspeech-medium": 350,
    "en/en_US/john/medium/en_US-john-medium": 350,
    "en/en_GB/cori/high/en_GB-cori-high": 100,
}
# The voices' own symbols, for the sounds that every dialect's form of a word shares.
_SYMBOLS = {
    "CH": "tʃ", "JH": "dʒ", "SH": "ʃ", "ZH": "ʒ", "TH": "θ", "DH": "ð", "NG": "ŋ", "G": "ɡ",
    "R": "ɹ", "Y": "j", "HH": "h", "IY": "iː", "IH": "ɪ", "EH": "ɛ", "AE": "a", "AH": "ʌ",
    "UH": "ʊ", "UW": "uː", "EY": "eɪ", "AY": "aɪ", "OW": "əʊ", "AW": "aʊ", "OY": "ɔɪ", "AA": "ɒ",
} | {letter.upper(): letter for letter in "bdfklmnpstvwz"}  # fmt: skip
_SYMBOL = re.compile("tʃ|dʒ|eɪ|aɪ|əʊ|aʊ|ɔɪ|.ː?")
_VOWEL_LETTERS = "aeiouɑɐɒɔəɛɜɪʊʌ"
_VOWEL_OUTPUTS = {OUTPUT_OF[vowel] for vowel in VOWELS}

type Spoken = tuple[list[str], Slot]


def swap(
    symbols: list[str], slot: Slot, rng: Generator, rivals: dict[str, list[str]] = NEIGHBOURS
) -> Spoken:
    """Changes, or drops, a sound that the word and each of its forms hold exactly once."""
    once = [
        name
        for name, symbol in _SYMBOLS.items()
        if name in rivals
        and symbols.count(symbol) == 1
        and all(c.form.count(OUTPUT_OF[name]) == 1 for c in slot)
    ]
    if not once:
        return symbols, slot
    old = once[rng.integers(len(once))]
    at = symbols.index(_SYMBOLS[old])
    if old in CONSONANTS and at == len(symbols) - 1 and at > 2 and rng.random() < 0.3:
        forms = [tuple(s for s in choice.form if s != OUTPUT_OF[old]) for choice in slot]
        return symbols[:-1], tuple(Choice(form) for form in forms)
    # The voices say /r/, /w/, /j/ and /h/ only before a vowel, and /ŋ/ only after one.
    opens = at + 1 < len(symbols) and symbols[at + 1][0] in _VOWEL_LETTERS + "ˈˌ"
    barred = ["NG"] if opens else ["R", "W", "Y", "HH"]
    options = [name for name in rivals[old] if name in _SYMBOLS and name not in barred]
    if not options:
        return symbols, slot
    new = options[rng.integers(len(options))]
    change = {OUTPUT_OF[old]: OUTPUT_OF[new]}
    changed = tuple(c._replace(form=tuple(change.get(s, s) for s in c.form)) for c in slot)
    return [*symbols[:at], _SYMBOLS[new], *symbols[at + 1 :]], changed


def _move_stress(symbols: list[str], slot: Slot, rng: Generator) -> Spoken:
    plain = [symbol for symbol in symbols if symbol not in "ˈˌ"]
    vowels = [at for at, symbol in enumerate(plain) if symbol[0] in _VOWEL_LETTERS]
    if len(vowels) < 2 or any(
        sum(s in _VOWEL_OUTPUTS for s in c.form) != len(vowels) for c in slot
    ):
        return symbols, slot
    chosen = int(rng.integers(len(vowels)))

    def stressed(choice: Choice) -> Choice:
        marks = (float(ordinal == chosen) for ordinal in range(len(vowels)))
        stresses = tuple(next(marks) if s in _VOWEL_OUTPUTS else math.nan for s in choice.form)
        return choice._replace(stresses=stresses)

    at = vowels[chosen]
    return [*plain[:at], "ˈ", *plain[at:]], tuple(map(stressed, slot))


def said_rightly(voice: PiperVoice, british: bool, words: Sequence[str]) -> list[Spoken]:
    """Empty unless the voice and the dictionaries both know every word."""
    written = "".join(voice.phonemize(" ".join(words))[0]).split()
    slots = [slot for word in words if (slot := label_forms.slot(word))]
    if not len(written) == len(slots) == len(words):
        return []
    result = list(zip(map(_SYMBOL.findall, written), slots, strict=True))
    if not british:
        return result
    return [
        (symbols, tuple(c._replace(penalty=label_forms.BRITISH_PENALTY - c.penalty) for c in slot))
        for symbols, slot in result
    ]


def _phrase(voice: PiperVoice, british: bool, rng: Generator) -> list[Spoken]:
    while True:
        words = natives.readings()[rng.integers(len(natives.readings()))].words
        count = 1 if rng.random() < 0.3 else int(rng.integers(3, 10))
        first = rng.integers(max(1, len(words) - count + 1))
        if spoken := said_rightly(voice, british, words[first : first + count]):
            break
    result = []
    for symbols, slot in spoken:
        if rng.random() < 0.35:
            symbols, slot = swap(symbols, slot, rng)
        if rng.random() < 0.4:
            symbols, slot = _move_stress(symbols, slot, rng)
        result.append((symbols, slot))
    return result


def _load(name: str) -> PiperVoice:
    model, config = (
        hf_hub_download("rhasspy/piper-voices", name + end) for end in (".onnx", ".onnx.json")
    )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    settings = PiperConfig.from_dict(json.loads(Path(config).read_text()))
    return PiperVoice(onnxruntime.InferenceSession(model, options), settings)


def clips(folder: Path = workdir.SYNTHETIC) -> list[Clip]:
    result = []
    for labels in sorted(folder.glob("*.json")):
        slots = [
            tuple(Choice(tuple(form), penalty, tuple(marks)) for form, penalty, marks in slot)
            for slot in json.loads(labels.read_text())
        ]
        audio = labels.with_suffix(".flac")
        result.append(Clip(audio, 0, soundfile.info(audio).frames, slots, severity=0.7))
    return result


def speak(
    folder: Path,
    counts: dict[str, int],
    compose: Callable[[PiperVoice, bool, Generator], list[Spoken]],
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for seed, (name, count) in enumerate(counts.items()):
        voice = _load(name)
        for index in range(count):
            labels = folder / f"{Path(name).name}-{index}.json"
            if labels.exists():
                continue
            rng = np.random.default_rng([seed, index])
            phrase = compose(voice, "en_GB" in name, rng)
            written = " ".join("".join(symbols) for symbols, _ in phrase) + "."
            settings = SynthesisConfig(length_scale=rng.uniform(0.95, 1.3))
            audio = voice.phoneme_ids_to_audio(voice.phonemes_to_ids(list(written)), settings)
            audio = soxr.resample(np.asarray(audio), voice.config.sample_rate, RATE)
            soundfile.write(labels.with_suffix(".flac"), 0.8 * audio / np.abs(audio).max(), RATE)
            labels.write_text(json.dumps([slot for _, slot in phrase]))


def main() -> None:
    speak(workdir.SYNTHETIC, VOICES, _phrase)


if __name__ == "__main__":
    main()
