"""The resumable training loop that both encoder stages share."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from . import clips
from .clips import Clip
from .encoder import Encoder
from .labels import Spike, best_path
from .natives import WordBounds, word_bounds
from .quality_loss import quality_loss

CHECKPOINT_EVERY = 200
HEAD_RATE_FACTOR = 8
# An untrained head cannot choose among forms, so the first steps take one at random.
BLIND_STEPS = 200


class Trainer:
    """Steps through batches; `checkpoint` is picked up again after an interruption."""

    def __init__(self, encoder: Encoder, checkpoint: Path, seed: int, blind: bool = False) -> None:
        # Attention's smallest weights are denormal numbers, which a CPU handles very slowly.
        torch.set_flush_denormal(True)
        self.encoder, self.checkpoint, self.seed = encoder.train(), checkpoint, seed
        self.blind_steps = BLIND_STEPS if blind else 0
        heads = [*encoder.sounds.parameters(), *encoder.qualities.parameters()]
        body = [p for p in encoder.parameters() if p.requires_grad and p not in set(heads)]
        self.optimiser = torch.optim.AdamW(
            [{"params": body, "factor": 1}, {"params": heads, "factor": HEAD_RATE_FACTOR}],
            betas=(0.9, 0.98),
            weight_decay=0.02,
            fused=True,
        )
        self.step = 0
        self.bounds: dict[Path, WordBounds] = {}
        if checkpoint.exists():
            saved = torch.load(checkpoint, weights_only=False)
            encoder.load_state_dict(saved["encoder"])
            self.optimiser.load_state_dict(saved["optimiser"])
            self.step, self.bounds = saved["step"], saved["bounds"]

    def run(
        self, batches: Sequence[Sequence[Clip]], first: int, rate: Callable[[int], float]
    ) -> int:
        """Trains on `batches` as steps `first` onwards, and returns the step after them."""
        losses, began = [], time.monotonic()
        while self.step < first + len(batches):
            for group in self.optimiser.param_groups:
                group["lr"] = rate(self.step) * group["factor"]
            rng = np.random.default_rng([self.seed, self.step])
            losses.append(self._train_on(batches[self.step - first], rng))
            self.step += 1
            if self.step % 50 == 0:
                ctc, quality = np.mean(losses[-50:], axis=0)
                print(
                    f"step {self.step}/{first + len(batches)} ctc {ctc:.3f} quality {quality:.3f} "
                    f"{time.monotonic() - began:.0f} s",
                    flush=True,
                )
            if self.step % CHECKPOINT_EVERY == 0 or self.step == first + len(batches):
                self._save()
        return first + len(batches)

    def _train_on(self, batch: Sequence[Clip], rng: Generator) -> tuple[float, float]:
        log_probs, qualities = self.encoder(torch.from_numpy(clips.features(batch, rng)))
        paths = [self._label(*pair, rng) for pair in zip(batch, log_probs.detach(), strict=True)]
        sounds = torch.tensor([spike.sound for path in paths for spike in path], dtype=torch.long)
        ctc = functional.ctc_loss(
            log_probs.transpose(0, 1),
            sounds,
            torch.full((len(batch),), log_probs.shape[1]),
            torch.tensor([len(path) for path in paths]),
            reduction="sum",
            zero_infinity=True,
        ) / max(len(sounds), 100)
        quality = quality_loss(batch, paths, qualities)
        self.optimiser.zero_grad()
        torch.autograd.backward(ctc + quality)
        torch.nn.utils.clip_grad_norm_(self.encoder.parameters(), 1.0, foreach=True)
        self.optimiser.step()
        return ctc.item(), quality.item()

    def _label(self, clip: Clip, log_probs: Tensor, rng: Generator) -> list[Spike]:
        if self.step < self.blind_steps:
            cheapest = [
                [c for c in s if c.penalty == min(o.penalty for o in s)] for s in clip.slots
            ]
            forms = [choices[rng.integers(len(choices))].form for choices in cheapest]
            return [Spike(sound, 0, 0, 0) for form in forms for sound in form]
        path = best_path(log_probs.numpy(), clip.slots)
        if clip.whole_reading and clip.path and path and self.step > 3 * self.blind_steps:
            self.bounds.setdefault(clip.path, word_bounds(path, clip.lead, clip.end))
        return path

    def _save(self) -> None:
        self.checkpoint.parent.mkdir(parents=True, exist_ok=True)
        partial = self.checkpoint.with_suffix(".partial")
        state = {"encoder": self.encoder.state_dict(), "optimiser": self.optimiser.state_dict()}
        torch.save(state | {"step": self.step, "bounds": self.bounds}, partial)
        partial.replace(self.checkpoint)


def schedule(peak: float, warm_up: int, steps: int, floor: float) -> Callable[[int], float]:
    """Rises to `peak`, holds for a third of the run, then falls to `floor` times the peak."""
    return lambda step: peak * min((step + 1) / warm_up, 1, max(floor, 1.5 * (1 - step / steps)))
