"""Stage: give a text to the Common Voice clips that have no row, with Moonshine.

Their speakers are unknown. But clips are numbered as they arrive, and people record many at a
sitting, so those numbered near a development speaker's are left out.
"""

import functools
import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import scipy.special
import soundfile
import soxr
import tokenizers
from huggingface_hub import hf_hub_download

from . import corpora, hub, workdir
from .frontend import RATE, Samples, normalise, speech_span

SITTING = 100
_MODEL = "onnx-community/moonshine-base-ONNX"
_ENCODER, _DECODER = "onnx/encoder_model_quantized.onnx", "onnx/decoder_model_merged_quantized.onnx"
_START, _END, _HEADS, _HEAD_WIDTH = 1, 2, 8, 52
_MOST_TOKENS_PER_SECOND = 7
_BATCH, _SORTED_TOGETHER = 12, 600
_SPEECH_DEPTH_DB, _MARGIN_FRAMES = 30, 12


@functools.cache
def _tokenizer() -> tokenizers.CompiledTokenizer:
    return tokenizers.Tokenizer.from_file(hf_hub_download(_MODEL, "tokenizer.json")).compile()


def _recognise(batch: Sequence[Samples]) -> list[tuple[str, float]]:
    """Each clip's likeliest text, and its tokens' mean log-probability."""
    length, decoder = max(map(len, batch)), hub.session(_MODEL, _DECODER)
    audio = np.stack([np.pad(samples, (0, length - len(samples))) for samples in batch])
    states = hub.session(_MODEL, _ENCODER).run(None, {"input_values": audio})[0]
    names = [entry.name for entry in decoder.get_inputs() if entry.name.startswith("past")]
    past = dict.fromkeys(names, np.zeros((len(batch), _HEADS, 0, _HEAD_WIDTH), np.float32))
    tokens, fits = np.full((len(batch), 1), _START), np.zeros(len(batch))
    for step in range(1 + _MOST_TOKENS_PER_SECOND * length // RATE):
        inputs = {
            "input_ids": tokens[:, -1:],
            "encoder_hidden_states": states,
            "use_cache_branch": np.array([step > 0]),
        }
        logits, *present = decoder.run(None, inputs | past)
        # The encoder's keys and values come with the first token alone.
        past |= {n: v for n, v in zip(names, present, strict=True) if "decoder" in n or not step}
        log_probs = scipy.special.log_softmax(logits[:, -1], axis=1)
        is_open = tokens[:, -1] != _END
        tokens = np.column_stack([tokens, np.where(is_open, log_probs.argmax(1), _END)])
        fits += is_open * log_probs.max(1)
        if (tokens[:, -1] == _END).all():
            break
    return [
        (_tokenizer().decode(row.tolist()) if row[-1] == _END else "", fit / (row != _END).sum())
        for row, fit in zip(tokens, fits, strict=True)
    ]


def _speech(path: Path) -> Samples:
    samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
    mono = soxr.resample(samples.mean(axis=1), rate, RATE)
    return normalise(mono[slice(*speech_span(mono, _SPEECH_DEPTH_DB, _MARGIN_FRAMES))])


def _number(name: str) -> int:
    return int(Path(name).stem.rpartition("_")[2])


def unlisted_clips() -> list[Path]:
    folder = workdir.COMMON_VOICE
    rows = [*corpora.table(folder / "validated.tsv"), *corpora.table(folder / "invalidated.tsv")]
    listed = {row["path"] for row in rows}
    barred = {
        _number(row["path"]) + offset
        for row in rows
        if corpora.is_crowd_development(row["client_id"])
        for offset in range(-SITTING, SITTING + 1)
    }
    clips = sorted((folder / "clips").glob("*.mp3"))
    return [path for path in clips if path.name not in listed and _number(path.name) not in barred]


def main() -> None:
    saved = workdir.TRANSCRIPTS
    texts = json.loads(saved.read_text()) if saved.exists() else {}
    waiting = [path for path in unlisted_clips() if path.name not in texts]
    for first in range(0, len(waiting), _SORTED_TOGETHER):
        speech = {path.name: _speech(path) for path in waiting[first : first + _SORTED_TOGETHER]}
        names = sorted(speech, key=lambda name: len(speech[name]))
        for batch in (names[at : at + _BATCH] for at in range(0, len(names), _BATCH)):
            texts.update(zip(batch, _recognise([speech[name] for name in batch]), strict=True))
        workdir.write(saved, json.dumps(texts).encode())
        print(f"{len(texts)} clips transcribed", flush=True)


if __name__ == "__main__":
    main()
