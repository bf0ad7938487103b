"""Teaches the encoder's quality head the experts' scores."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from .clips import Clip
from .labels import Spike

# Of the sound, word and stress columns; the rest score the whole sentence.
_LOCAL_WEIGHTS = torch.tensor([1.5, 1.5, 0.3])
_SENTENCE_WEIGHT = 1.5
_LOCAL = len(_LOCAL_WEIGHTS)


def quality_loss(batch: Sequence[Clip], paths: Sequence[list[Spike]], qualities: Tensor) -> Tensor:
    """Squared error: local scores at each sound's spike, sentence scores on the mean of spikes."""
    loss = torch.zeros(())
    for clip, path, predicted in zip(batch, paths, qualities, strict=True):
        if clip.qualities is None or not path:
            continue
        at_spikes = predicted[np.array([(spike.first + spike.last) // 2 for spike in path])]
        targets = torch.from_numpy(clip.qualities[[spike.slot for spike in path]])
        errors = torch.where(targets.isnan(), 0, at_spikes - targets.nan_to_num())
        loss = loss + (errors[:, :_LOCAL].square().mean(0) * _LOCAL_WEIGHTS).sum()
        loss = loss + errors[:, _LOCAL:].mean(0).square().sum() * _SENTENCE_WEIGHT
    return loss / len(batch)
