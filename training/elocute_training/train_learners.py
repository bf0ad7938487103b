"""Stage: adapt the encoder to learners.

Each fold's encoder leaves that fold's speakers out, so that the scoring head can be fitted on
evidence from strangers. The final encoder starts from their mean and then hears everyone.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator

from . import clips, learners, natives, synthesise, train_natives, workdir
from .clips import Clip
from .encoder import QUALITIES, Encoder
from .trainer import Trainer, schedule

FINAL = workdir.RUN / "encoder.pt"
FOLD_EPOCHS, FOLD_RATE = 4, 1.2e-4
FINAL_EPOCHS, FINAL_RATE = 1, 6e-5
# Mixed into every run, so that the encoder keeps its ear for fluent speech.
NATIVE_SENTENCES = 750
NATIVE_SHORT_CLIPS = 1600


def fold_checkpoint(fold: int) -> Path:
    return workdir.RUN / f"without-fold-{fold}.pt"


def load(*checkpoints: Path) -> Encoder:
    """The mean of these checkpoints' weights."""
    saved = [torch.load(path, weights_only=False)["encoder"] for path in checkpoints]
    encoder = Encoder()
    encoder.load_state_dict({name: sum(s[name] for s in saved) / len(saved) for name in saved[0]})
    return encoder


def fluent_clips(rng: Generator) -> list[Clip]:
    bounds = torch.load(train_natives.CHECKPOINT, weights_only=False)["bounds"]
    readings = [reading for reading in natives.training_readings() if natives.all_known(reading)]
    aligned = [reading for reading in readings if reading.path in bounds]
    result = synthesise.clips() + natives.noise_clips(40, rng)
    for index in rng.permutation(len(readings))[:NATIVE_SENTENCES]:
        clip = natives.with_silence(readings[index].clip(), rng)
        perfect = np.ones((len(clip.slots), len(QUALITIES) - 1), np.float32)
        result.append(replace(clip, scores=perfect))
    for index in rng.integers(len(aligned), size=NATIVE_SHORT_CLIPS):
        if short := natives.short_clip(aligned[index], bounds[aligned[index].path], rng):
            result.append(short)
    return result


def _adapt(encoder: Encoder, checkpoint: Path, left_out: int, epochs: int, rate: float) -> None:
    rng = np.random.default_rng(left_out + 1)
    heard = [attempt.clip() for attempt in learners.attempts() if attempt.fold != left_out]
    fluent = fluent_clips(rng)
    shares = (fluent[epoch :: max(epochs, 2)] for epoch in range(epochs))
    batches = [batch for share in shares for batch in clips.batches(heard + share, rng)]
    trainer = Trainer(encoder, checkpoint, seed=left_out + 1)
    trainer.run(batches, 0, schedule(rate, 40, len(batches), floor=0.03))


def main() -> None:
    folds = [fold_checkpoint(fold) for fold in range(learners.FOLDS)]
    for fold, checkpoint in enumerate(folds):
        _adapt(load(train_natives.CHECKPOINT), checkpoint, fold, FOLD_EPOCHS, FOLD_RATE)
    _adapt(load(*folds), FINAL, learners.FOLDS, FINAL_EPOCHS, FINAL_RATE)


if __name__ == "__main__":
    main()
