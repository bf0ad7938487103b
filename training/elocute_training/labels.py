"""Labels with alternatives, and the CTC Viterbi search that picks among them."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from .phones import BLANK, OUTPUTS, Form


class Choice(NamedTuple):
    """One way to fill a slot, and its cost in nats. An empty form is a deletion."""

    form: Form
    penalty: float = 0.0
    # For each sound: 1 has its word's main stress, 0 is unstressed, NaN tells nothing.
    stresses: tuple[float, ...] = ()


type Slot = tuple[Choice, ...]

# For each sound, what may have been said in its place.
type Rivals = Mapping[int, Slot]


def any_other_sound(penalty: float, loss_penalty: float) -> Rivals:
    sounds, lost = range(1, OUTPUTS), Choice((), loss_penalty)
    return {
        sound: (lost, *(Choice((other,), penalty) for other in sounds if other != sound))
        for sound in sounds
    }


class Spike(NamedTuple):
    """A sound of the best path: its slot, and its first and last frame."""

    sound: int
    slot: int
    first: int
    last: int
    stress: float = math.nan


def as_heard(
    log_probs: NDArray[np.float32], slots: Sequence[Slot], doubts: Mapping[int, Rivals]
) -> list[Spike]:
    """The best path, where a sound of a slot in `doubts` gives way to a rival that is clearer."""
    path = best_path(log_probs, slots)
    if not doubts:
        return path

    def choices(spike: Spike) -> Slot:
        rivals = doubts.get(spike.slot, {}).get(spike.sound, ())
        return (Choice((spike.sound,), 0.0, (spike.stress,)), *rivals)

    heard = best_path(log_probs, [choices(spike) for spike in path])
    return [spike._replace(slot=path[spike.slot].slot) for spike in heard]


def best_path(log_probs: NDArray[np.float32], slots: Sequence[Slot]) -> list[Spike]:
    """The likeliest way to fill every slot; empty when the frames are too few."""
    # Node 0 stands before the first sound. An arc is (source, penalty).
    sounds, slot_of, stress_of, first_arc = [BLANK], [-1], [math.nan], [0, 0]
    arcs: list[tuple[int, float]] = []
    ends = [(0, 0.0)]
    for index, choices in enumerate(slots):
        next_ends = []
        for form, penalty, stresses in choices:
            stress_of += stresses or [math.nan] * len(form)
            sources = [(node, cost + penalty) for node, cost in ends]
            for sound in form:
                arcs += sources
                first_arc.append(len(arcs))
                sources = [(len(sounds), 0.0)]
                sounds.append(sound)
                slot_of.append(index)
            next_ends += sources
        ends = next_ends
    if not arcs:
        return []
    states = _viterbi(
        log_probs, np.array(sounds), np.array(first_arc), np.array(arcs), np.array(ends)
    )
    runs = zip(*(a.tolist() for a in np.unique(states, True, return_counts=True)), strict=True)
    return [
        Spike(sounds[node], slot_of[node], first, first + count - 1, stress_of[node])
        for state, first, count in runs
        if state % 2 == 0 and (node := state // 2)
    ]


@numba.njit(cache=True)
def _viterbi(
    log_probs: NDArray[np.float32],
    sounds: NDArray[np.int64],
    first_arc: NDArray[np.int64],
    arcs: NDArray[np.float64],
    ends: NDArray[np.float64],
) -> NDArray[np.int64]:
    """Each frame's state: 2n is node n's sound, 2n + 1 the blank after it, -1 no path."""
    frames, nodes = len(log_probs), len(sounds)
    score = np.full(2 * nodes, -np.inf)
    score[1] = 0.0
    came_from = np.zeros((frames, 2 * nodes), np.int32)
    for frame in range(frames):
        before = score.copy()
        for node in range(nodes):
            best, source = before[2 * node], 2 * node
            for arc in range(first_arc[node], first_arc[node + 1]):
                other = int(arcs[arc, 0])
                for state in range(2 * other + (sounds[other] == sounds[node]), 2 * other + 2):
                    if before[state] - arcs[arc, 1] > best:
                        best, source = before[state] - arcs[arc, 1], state
            score[2 * node] = best + log_probs[frame, sounds[node]]
            came_from[frame, 2 * node] = source
            source = 2 * node + (before[2 * node + 1] > before[2 * node])
            score[2 * node + 1] = before[source] + log_probs[frame, BLANK]
            came_from[frame, 2 * node + 1] = source
    best, source = -np.inf, -1
    for end in range(len(ends)):
        for state in range(2 * int(ends[end, 0]), 2 * int(ends[end, 0]) + 2):
            if score[state] - ends[end, 1] > best:
                best, source = score[state] - ends[end, 1], state
    states = np.full(frames, -1, np.int64)
    if source >= 0:
        for frame in range(frames - 1, -1, -1):
            states[frame] = source
            source = came_from[frame, source]
    return states
