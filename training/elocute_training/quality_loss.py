"""Teaches the encoder's quality head word stress and the experts' scores."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from .clips import Clip
from .labels import Spike

_STRESS_WEIGHT = 1.0
_SCORE_WEIGHT = 1.2
# The sound's and the word's score come first; the rest are the sentence's.
_LOCAL_SCORES = 2


def quality_loss(batch: Sequence[Clip], paths: Sequence[list[Spike]], qualities: Tensor) -> Tensor:
    """Squared error at each sound's spike, or for a sentence's scores on the mean of its spikes."""
    loss = torch.zeros(())
    for clip, path, predicted in zip(batch, paths, qualities, strict=True):
        if not path:
            continue
        at_spikes = predicted[np.array([(spike.first + spike.last) // 2 for spike in path])]
        stresses = torch.tensor([spike.stress for spike in path])
        known = ~stresses.isnan()
        stress_error = (at_spikes[known, 0] - stresses[known]).square().sum() / (known.sum() + 2)
        loss = loss + _STRESS_WEIGHT * stress_error
        if clip.scores is not None:
            # A perfect score is 0, where the head starts.
            targets = 2 * (torch.from_numpy(clip.scores[[spike.slot for spike in path]]) - 1)
            errors = at_spikes[:, 1:] - targets
            loss = loss + _SCORE_WEIGHT * errors[:, :_LOCAL_SCORES].square().mean(0).sum()
            loss = loss + _SCORE_WEIGHT * errors[:, _LOCAL_SCORES:].mean(0).square().sum()
    return loss / len(batch)
