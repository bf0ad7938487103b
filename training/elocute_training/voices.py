"""Synthetic voices that say whatever sounds they are given."""

import functools
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import soxr
from huggingface_hub import hf_hub_download

from . import hub, workdir
from .frontend import RATE, Samples

_KOKORO, _KOKORO_RATE, _STYLE_WIDTH = "onnx-community/Kokoro-82M-v1.0-ONNX", 24_000, 256
_PIPER = "rhasspy/piper-voices"
# Where a voice's own symbols differ from the engine's IPA.
_SHARED = {"e": "ɛ", "r": "ɹ"}
_KOKORO_SHARED = _SHARED | {
    "eɪ": "A", "aɪ": "I", "aʊ": "W", "ɔɪ": "Y", "oʊ": "O", "əʊ": "Q", "tʃ": "ʧ", "dʒ": "ʤ",
    "ər": "əɹ", "ɜːr": "ɜɹ",
}  # fmt: skip
_KOKORO_SYMBOLS = {
    "us": _KOKORO_SHARED | {"iː": "i", "uː": "u", "ɑː": "ɑ", "ɔː": "ɔ"},
    "gb": _KOKORO_SHARED | {"æ": "a", "oʊ": "Q"},
}
# Piper's public-domain voices were all taught eSpeak's British symbols.
_PIPER_SYMBOLS = _SHARED | {"æ": "a", "oʊ": "əʊ", "ər": "ə", "ɜːr": "ɜː"}
_STRESS_MARKS = ("", "ˈ", "ˌ")

# Each sound's IPA and stress digit.
type Pronunciation = Sequence[tuple[str, int]]


@dataclass(frozen=True)
class Voice:
    name: str
    dialect: str
    # Its path among Piper's voices; None for one of Kokoro's.
    piper: str | None = None

    def say(self, words: Sequence[Pronunciation], speed: float, ending: str = ".") -> Samples:
        symbols = _PIPER_SYMBOLS if self.piper else _KOKORO_SYMBOLS[self.dialect]
        spelt = ("".join(_STRESS_MARKS[d] + symbols.get(s, s) for s, d in word) for word in words)
        text = " ".join(spelt) + ending
        if self.piper:
            audio, rate = _piper(self.piper, text, speed)
        else:
            audio, rate = _kokoro(self.name, text, speed), _KOKORO_RATE
        return np.asarray(soxr.resample(audio.ravel(), rate, RATE))


def kokoro_voices() -> list[Voice]:
    paths = sorted(workdir.KOKORO_VOICES.glob("[ab][fm]_*.bin"))
    return [Voice(path.stem, "gb" if path.stem[0] == "b" else "us") for path in paths]


PIPER_VOICES = [
    Voice(name, "us", f"en/en_US/{name}/medium/en_US-{name}-medium")
    for name in ("ljspeech", "john")
]


@functools.cache
def _model(repository: str, graph: str, settings: str) -> tuple[Any, dict[str, Any]]:
    session = hub.session(repository, graph)
    return session, json.loads(Path(hf_hub_download(repository, settings)).read_text())


def _kokoro(name: str, text: str, speed: float) -> Samples:
    session, tokenizer = _model(_KOKORO, "onnx/model.onnx", "tokenizer.json")
    ids = [tokenizer["model"]["vocab"][symbol] for symbol in text]
    styles = np.fromfile(workdir.KOKORO_VOICES / f"{name}.bin", "<f4").reshape(-1, 1, _STYLE_WIDTH)
    inputs = {
        "input_ids": np.array([[0, *ids, 0]]),
        "style": styles[len(ids) - 1],
        "speed": np.array([speed], np.float32),
    }
    return np.asarray(session.run(None, inputs)[0])


def _piper(path: str, text: str, speed: float) -> tuple[Samples, int]:
    session, settings = _model(_PIPER, f"{path}.onnx", f"{path}.onnx.json")
    padded = "_".join(f"^{text}$")
    ids = [number for symbol in padded for number in settings["phoneme_id_map"][symbol]]
    noise = settings["inference"]
    inputs = {
        "input": np.array([ids]),
        "input_lengths": np.array([len(ids)]),
        "scales": np.array([noise["noise_scale"], 1 / speed, noise["noise_w"]], np.float32),
    }
    return session.run(None, inputs)[0], settings["audio"]["sample_rate"]
