"""What the encoder's three output layers are taught."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from .clips import Clip
from .encoder import Outputs
from .labels import Spike, best_path
from .phones import BLANK

_STRESS_WEIGHT = 0.5
_SCORE_WEIGHT = 1.2
_RATING_WEIGHT = 1.5
_FLUENT_RATING_WEIGHT = 0.1
_FLUENT_SCORE_WEIGHT = 0.3
_AGREEMENT_WEIGHT = 0.2
# The sound's and the word's score come first; the rest are the sentence's.
_LOCAL_SCORES = 2
# As in the engine's aligner, which puts a sound where another was said in its place.
_BLANK_DISCOUNT, _WRONG_SOUND = 2.5, 3.2
_FEWEST_SOUNDS = 100


def ctc(log_probs: Tensor, paths: Sequence[list[Spike]]) -> Tensor:
    sounds = torch.tensor([spike.sound for path in paths for spike in path], dtype=torch.long)
    return functional.ctc_loss(
        log_probs.transpose(0, 1),
        sounds,
        torch.full((len(paths),), log_probs.shape[1]),
        torch.tensor([len(path) for path in paths]),
        reduction="sum",
        zero_infinity=True,
    ) / max(len(sounds), _FEWEST_SOUNDS)


def _middles(path: Sequence[Spike]) -> list[int]:
    return [(spike.first + spike.last + 1) // 2 for spike in path]


def at_spikes(batch: Sequence[Clip], paths: Sequence[list[Spike]], outputs: Outputs) -> Tensor:
    """Every vowel's stress, and that a native's sounds are perfect."""
    rows = [row for row, path in enumerate(paths) for _ in path]
    if not rows:
        return torch.zeros(())
    spikes = [spike for path in paths for spike in path]
    frames = _middles(spikes)
    stresses = torch.tensor([spike.stress for spike in spikes])
    known = ~stresses.isnan()
    errors = outputs.qualities[rows, frames, 0][known] - stresses[known]
    ratings = outputs.ratings[rows, frames, [spike.sound - 1 for spike in spikes]]
    # A speaker who may not be a native may not be perfect.
    is_fluent = torch.tensor(
        [
            batch[row].scores is None and spike.slot not in batch[row].doubts
            for row, spike in zip(rows, spikes, strict=True)
        ]
    )
    stress = errors.square().sum() / (len(errors) + 10)
    # A perfect score is 0.
    flaws = outputs.qualities[rows, frames, 1:].square().sum(1)
    fluent = ((_FLUENT_SCORE_WEIGHT * flaws - _FLUENT_RATING_WEIGHT * ratings) * is_fluent).sum()
    return _STRESS_WEIGHT * stress + fluent / max(len(rows), _FEWEST_SOUNDS)


def _as_aligned(log_probs: NDArray[np.float32]) -> NDArray[np.float32]:
    chances = np.exp(log_probs)
    chances[:, BLANK] *= np.exp(-_BLANK_DISCOUNT)
    chances /= chances.sum(1, keepdims=True)
    chances += np.exp(-_WRONG_SOUND) * (1 - chances[:, BLANK, None]) + 1e-3
    return np.asarray(np.log(chances), np.float32)


def experts(batch: Sequence[Clip], outputs: Outputs) -> Tensor:
    """The scores, at the frames where the text's sounds align; a sentence's on their mean."""
    loss = torch.zeros(())
    for clip, log_probs, qualities, ratings in zip(batch, *outputs, strict=True):
        if clip.scores is None:
            continue
        path = best_path(_as_aligned(log_probs.detach().numpy()), clip.meant)
        if not path:
            continue
        frames, scores = _middles(path), torch.from_numpy(clip.scores[[s.slot for s in path]])
        # A perfect score is 0, where the layer starts.
        errors = qualities[frames, 1:] - 2 * (scores - 1)
        squares = errors[:, :_LOCAL_SCORES].square().mean(0).sum()
        squares = squares + errors[:, _LOCAL_SCORES:].mean(0).square().sum()
        rated = ratings[frames, [spike.sound - 1 for spike in path]].exp().clamp(1e-6, 1 - 1e-6)
        surprise = functional.binary_cross_entropy(rated, scores[:, 0])
        loss = loss + _SCORE_WEIGHT * squares + _RATING_WEIGHT * surprise
    return loss / len(batch)


def disagreement(outputs: Outputs, sounds: int) -> Tensor:
    """Between a batch's two halves: the same clips, shifted and degraded in other ways."""
    other = Outputs(*(output.detach().roll(len(output) // 2, 0) for output in outputs))
    spoken = 1 - other.log_probs[..., BLANK].exp()

    def divergence(own: Tensor, wanted: Tensor) -> Tensor:
        return functional.kl_div(own, wanted, reduction="none", log_target=True).sum(-1)

    scores = divergence(outputs.ratings, other.ratings)
    scores = scores + (outputs.qualities - other.qualities).square().sum(-1)
    total = (divergence(outputs.log_probs, other.log_probs) + spoken * scores).sum()
    return _AGREEMENT_WEIGHT * total / max(sounds, _FEWEST_SOUNDS)
