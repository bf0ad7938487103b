"""Finds the learners' usual errors among the sounds that the experts passed.

The experts often pass /s/ for /θ/, so an encoder taught their labels learns to hear *think* in
*sink*. The encoder that never met a learner has no such habit, so it says what is likely.
"""

from dataclasses import replace

import numpy as np
import torch
from numpy.typing import NDArray

from . import learners
from .clips import Clip
from .encoder import Encoder
from .frontend import log_mel, normalise
from .labels import Choice, Rivals, best_path
from .learners import Attempt
from .phones import OUTPUT_OF

# In nats, the lead over the right sound from which an error becomes the likelier label.
LEAD = 2.0
# Where some expert doubted the sound; for /θ/, which few learners have; and for a child, whom
# that encoder mishears more.
DOUBTED, RARELY_RIGHT, CHILD = -2.0, -2.0, 1.0
# The encoder in training can still overrule it, by this many nats.
_MOST_FAVOUR = 1.5


def favoured(rivals: Rivals, sound: int, peaks: NDArray[np.float32], lead: float) -> Rivals:
    """`peaks` has the highest log-probability of each output where `sound` was meant."""

    def adjusted(rival: Choice) -> Choice:
        if not rival.form:
            return rival
        shortfall = float(lead + peaks[sound] - peaks[rival.form[0]])
        return rival._replace(penalty=min(rival.penalty, max(shortfall, -_MOST_FAVOUR)))

    return {**rivals, sound: tuple(map(adjusted, rivals[sound]))}


@torch.no_grad()
def relabelled(attempt: Attempt, literal: Encoder) -> Clip:
    clip = attempt.clip()
    assert clip.scores is not None
    samples = clip.samples(int(clip.frames), 0, np.random.default_rng(0))
    log_probs = literal(torch.from_numpy(log_mel(normalise(samples)))[None]).log_probs[0].numpy()
    path, doubts = best_path(log_probs, clip.slots), dict(clip.doubts)
    for spike in (spike for spike in path if spike.slot in doubts):
        peaks = log_probs[max(0, spike.first - 1) : spike.last + 2].max(0)
        lead = (
            LEAD
            + DOUBTED * (clip.scores[spike.slot, 0] < 1)
            + RARELY_RIGHT * (spike.sound == OUTPUT_OF["TH"])
            + CHILD * learners.is_child(attempt.speaker)
        )
        doubts[spike.slot] = favoured(doubts[spike.slot], spike.sound, peaks, lead)
    return replace(clip, doubts=doubts)
