"""Stage: adapt the encoder to learners.

Each fold's encoder leaves that fold's speakers out, so that the scoring head can be fitted on
evidence from strangers. The final encoder starts from their mean and then hears everyone.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from . import (
    clips,
    export,
    forks,
    learners,
    natives,
    passed_errors,
    train_natives,
    trainer,
    workdir,
)
from .clips import Clip
from .encoder import Encoder
from .phones import BLANK

FINAL = workdir.RUN / "encoder.pt"
FOLD_ROUNDS, FOLD_RATE = 3, 1.4e-4
FINAL_ROUNDS, FINAL_RATE = 2, 7e-5
# Of a pass over the fluent speech, for each learner's recording. The encoder keeps its ear by it.
FLUENT_SHARE = 1.5e-5
WARM_UP, AVERAGED_STEPS = 0.03, 150
# In nats. Where the encoder is torn between sounds, the blank beats each, and words go unheard.
BLANK_DISCOUNT = 0.7


def fold_checkpoint(fold: int) -> Path:
    return workdir.RUN / f"without-fold-{fold}.pt"


def exported(checkpoint: Path) -> Path:
    """Its encoder, as the graph that a pack holds."""
    encoder, graph = trainer.load(checkpoint), checkpoint.with_suffix(".onnx")
    encoder.sounds.bias.data[BLANK] -= BLANK_DISCOUNT
    export.export(encoder, graph)
    return graph


def _adapt(
    start: Encoder, checkpoint: Path, heard: Sequence[Clip], seed: int, rounds: int, peak: float
) -> None:
    run = trainer.Trainer(start, checkpoint, AVERAGED_STEPS, paired=True)
    placements = torch.load(train_natives.CHECKPOINT, weights_only=False)["placements"]
    mixture, share = natives.Mixture(placements), FLUENT_SHARE * len(heard)

    def rate(done: float) -> float:
        return peak * min(done / rounds / WARM_UP, 1, max(0.05, 1.5 * (1 - done / rounds)))

    while run.round < rounds:
        rng = np.random.default_rng([seed, run.round])
        first = (seed + 1) / (learners.FOLDS + 2) + run.round * share
        mixed = [*heard, *mixture.deal(first, first + share, rng)]
        batches = clips.batches(mixed, rng, clips.BATCH_FRAMES // 2)
        print(f"{checkpoint.stem}: {run.train_round(batches, rate, rng)}", flush=True)


def main() -> None:
    literal, attempts = train_natives.blended(), learners.attempts()
    heard = forks.each(lambda attempt: passed_errors.relabelled(attempt, literal), attempts)
    folds = [fold_checkpoint(fold) for fold in range(learners.FOLDS)]
    for fold, checkpoint in enumerate(folds):
        others = [clip for clip, own in zip(heard, attempts, strict=True) if own.fold != fold]
        start = train_natives.blended()
        _adapt(start, checkpoint, others, fold, FOLD_ROUNDS, FOLD_RATE)
    _adapt(trainer.load(*folds), FINAL, heard, learners.FOLDS, FINAL_ROUNDS, FINAL_RATE)


if __name__ == "__main__":
    main()
