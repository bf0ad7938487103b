"""The resumable training loop that both encoder stages share."""

import copy
import io
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from . import augment, clips, forks, losses, placements, workdir
from .clips import Clip
from .encoder import Encoder
from .frontend import FRAME, RATE
from .labels import Spike, as_heard

HEAD_RATE_FACTOR = 8
# The running mean of the weights is what later stages take: it is better than any one step's.
AVERAGE_EVERY = 8


class _Step(NamedTuple):
    """What one step leaves, besides its change to the weights."""

    losses: list[float]
    placements: placements.Placements


class Trainer:
    """Trains round by round; `checkpoint` is picked up again after an interruption.

    An untrained encoder cannot choose among forms, so its first `blind_steps` take the usual one.
    With `paired`, it hears each clip twice at once and is taught to agree with itself.

    Workers each take the next batch and update the same weights, so a gradient may be a step or
    so old. Only a run with one worker can be repeated exactly.
    """

    def __init__(
        self,
        encoder: Encoder,
        checkpoint: Path,
        averaged_steps: int,
        blind_steps: int = 0,
        paired: bool = False,
    ) -> None:
        # Attention's smallest weights are denormal numbers, which a CPU handles very slowly.
        torch.set_flush_denormal(True)
        self.encoder, self.checkpoint, self.paired = encoder.train(), checkpoint, paired
        self.averaged_steps, self.blind_steps = averaged_steps, blind_steps
        self._updating = forks.Lock()
        self.average = copy.deepcopy(encoder).requires_grad_(False)
        layers = (encoder.sounds, encoder.qualities, encoder.ratings)
        heads = [parameter for layer in layers for parameter in layer.parameters()]
        body = [p for p in encoder.parameters() if p.requires_grad and p not in set(heads)]
        self.optimiser = torch.optim.AdamW(
            [{"params": body, "factor": 1}, {"params": heads, "factor": HEAD_RATE_FACTOR}],
            betas=(0.9, 0.98),
            weight_decay=0.02,
            fused=True,
        )
        self.round, self.step, self.hours = 0, 0, 0.0
        self.placements: placements.Placements = {}
        if checkpoint.exists():
            saved = torch.load(checkpoint, weights_only=False)
            encoder.load_state_dict(saved["latest"])
            self.average.load_state_dict(saved["encoder"])
            self.optimiser.load_state_dict(saved["optimiser"])
            self.round, self.step, self.hours = saved["progress"]
            self.placements = saved["placements"]
        if forks.WORKERS > 1:
            self._share_memory()
            augment.recorded_noises()  # Decoded once, for every round's workers to inherit.

    def train_round(
        self, batches: Sequence[Sequence[Clip]], rate: Callable[[float], float], rng: Generator
    ) -> str:
        """`rate` is given the rounds done, with their fraction. Returns a line for the log."""
        rngs = rng.spawn(len(batches))

        def learn(done: int) -> _Step:
            step, own_rate = self.step + done, rate(self.round + (done + 1) / len(batches))
            found = self._find_gradients(batches[done], step, rngs[done])
            self._update(step, own_rate)
            return found

        steps = forks.each(learn, range(len(batches)))
        for own in steps:
            self.placements |= own.placements
        self.round, self.step = self.round + 1, self.step + len(batches)
        frames = sum(clip.frames for batch in batches for clip in batch) * (1 + self.paired)
        self.hours += frames * FRAME / RATE / 3600
        self._save()
        means = " ".join(f"{mean:.3f}" for mean in np.mean([own.losses for own in steps], axis=0))
        return f"round {self.round}, step {self.step}, {self.hours:.1f} h heard, losses {means}"

    def _share_memory(self) -> None:
        """Of the weights, their mean and the optimiser's moments, but not of the gradients."""
        for group in self.optimiser.param_groups:
            for weight in group["params"]:
                # Left to the optimiser, each worker would make its own.
                self.optimiser.state[weight] = self.optimiser.state[weight] or {
                    "step": torch.zeros(()),
                    "exp_avg": torch.zeros_like(weight),
                    "exp_avg_sq": torch.zeros_like(weight),
                }
        moments = [value for state in self.optimiser.state.values() for value in state.values()]
        for tensor in (*self.encoder.parameters(), *self.average.parameters(), *moments):
            tensor.share_memory_()  # type: ignore[no-untyped-call]

    def _find_gradients(self, batch: Sequence[Clip], step: int, rng: Generator) -> _Step:
        shifts = rng.integers(FRAME // 2 if self.paired else FRAME, size=len(batch)).tolist()
        if self.paired:
            batch, shifts = [*batch, *batch], shifts + [shift + FRAME // 2 for shift in shifts]
        outputs = self.encoder(torch.from_numpy(clips.features(batch, shifts, rng)))
        heard = zip(batch, outputs.log_probs.detach(), strict=True)
        paths = [self._label(*each, step) for each in heard]
        parts = [
            losses.ctc(outputs.log_probs, paths),
            losses.at_spikes(batch, paths, outputs) * (step >= self.blind_steps),
            losses.experts(batch, outputs),
        ]
        if self.paired:
            parts.append(losses.disagreement(outputs, sum(map(len, paths))))
        self.optimiser.zero_grad()
        torch.autograd.backward(torch.stack(parts).sum())
        torch.nn.utils.clip_grad_norm_(self.encoder.parameters(), 1.0, foreach=True)
        placed = {
            clip.stretches[0].path: placements.of(clip, shift, path)
            for clip, shift, path in zip(batch, shifts, paths, strict=True)
            if clip.whole_reading and path and self._is_settled(step)
        }
        return _Step([part.item() for part in parts], placed)

    def _is_settled(self, step: int) -> bool:
        return step > 3 * self.blind_steps

    def _label(self, clip: Clip, log_probs: Tensor, step: int) -> list[Spike]:
        if step < self.blind_steps:
            return [Spike(sound, 0, 0, 0) for slot in clip.slots for sound in slot[0].form]
        doubts = clip.doubts if self._is_settled(step) else {}
        return as_heard(log_probs.numpy(), clip.slots, doubts)

    @torch.no_grad()
    def _update(self, step: int, rate: float) -> None:
        for group in self.optimiser.param_groups:
            group["lr"] = rate * group["factor"]
        with self._updating:
            self.optimiser.step()
            if (step + 1) % AVERAGE_EVERY == 0:
                share = AVERAGE_EVERY / min(self.averaged_steps, AVERAGE_EVERY + step / 8)
                pairs = zip(self.average.parameters(), self.encoder.parameters(), strict=True)
                for mean, latest in pairs:
                    mean.lerp_(latest, share)

    def _save(self) -> None:
        state = {
            "encoder": self.average.state_dict(),
            "latest": self.encoder.state_dict(),
            "optimiser": self.optimiser.state_dict(),
            "progress": (self.round, self.step, self.hours),
            "placements": self.placements,
        }
        file = io.BytesIO()
        torch.save(state, file)
        workdir.write(self.checkpoint, file.getvalue())


def load(*checkpoints: Path) -> Encoder:
    """The mean of these checkpoints' weights."""
    saved = [torch.load(path, weights_only=False)["encoder"] for path in checkpoints]
    encoder = Encoder()
    encoder.load_state_dict({name: sum(s[name] for s in saved) / len(saved) for name in saved[0]})
    return encoder
