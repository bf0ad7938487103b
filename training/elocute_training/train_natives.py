"""Stage: teach Whisper's encoder the sounds of fluent speech.

The run can stop after any round, and go on later. Its rate falls over the last third of its hours.
"""

import argparse
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch

from . import clips, encoder, natives, prepare, restore, workdir
from .encoder import Encoder
from .frontend import RATE, log_mel, normalise
from .labels import as_heard
from .phones import BLANK, edit_distance
from .trainer import Trainer, load

CHECKPOINT = workdir.RUN / "natives.pt"
HOURS = 110
RATE_OF_LEARNING = 2.2e-4
ROUNDS_PER_PASS = 12
WARM_UP_ROUNDS = 0.6
COOLING_SHARE, LEAST_RATE_SHARE = 1 / 3, 0.15
WHISPER_SHARE = 0.3
BLIND_STEPS = 200
AVERAGED_STEPS = 700
_MEASURED_SECONDS, _MEASURE_EVERY = 400, 5


@torch.no_grad()
def phone_error_rates(model: Encoder) -> str:
    """On some held-out readings of each corpus, against the forms that fit best."""
    counts: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(3))
    held_out = [reading for reading in prepare.readings() if reading.source.held_out]
    rng = np.random.default_rng(0)
    for reading in (held_out[index] for index in rng.permutation(len(held_out))):
        if counts[reading.corpus][2] < _MEASURED_SECONDS:
            clip = natives.whole(reading)
            samples = normalise(clip.samples(int(clip.frames), 0, rng))
            log_probs = model(torch.from_numpy(log_mel(samples))[None]).log_probs[0]
            wanted = [spike.sound for spike in as_heard(log_probs.numpy(), clip.slots, {})]
            heard = [s for s in log_probs.argmax(1).unique_consecutive().tolist() if s != BLANK]
            counts[reading.corpus] += edit_distance(wanted, heard), len(wanted), len(samples) / RATE
    return ", ".join(
        f"{name} {wrong / all:.2%}" for name, (wrong, all, _) in sorted(counts.items())
    )


@torch.no_grad()
def blended() -> Encoder:
    """The result, moved part of the way back to Whisper's weights.

    Long training on few voices forgets what Whisper knew of the rest. The blend mishears held-out
    speakers less, and its states follow the experts' scores better.
    """
    model, whisper = load(CHECKPOINT), encoder.pretrained()
    for name in ("layers", "layer_norm"):
        own, first = (each.get_submodule(name).parameters() for each in (model, whisper))
        for weight, original in zip(own, first, strict=True):
            weight.lerp_(original, WHISPER_SHARE)
    return model


@torch.no_grad()
def _from_pack(pack: Path) -> Encoder:
    """Keeps stress, but not the experts' scores, which each fold must learn for itself."""
    model = restore.from_pack(pack)
    for values in model.qualities.parameters():
        values[1:] = 0
    return model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hours", type=float, default=HOURS, help="of audio to hear in all")
    parser.add_argument("--from-pack", type=Path, help="start from its encoder, not Whisper's")
    parser.add_argument("--heard", type=float, default=0.0, help="hours that the pack has heard")
    arguments = parser.parse_args()
    if arguments.heard and not arguments.from_pack:
        parser.error("--heard needs --from-pack")

    torch.manual_seed(0)
    start = _from_pack(arguments.from_pack) if arguments.from_pack else encoder.pretrained()
    blind_steps = 0 if arguments.from_pack else BLIND_STEPS
    trainer = Trainer(start, CHECKPOINT, AVERAGED_STEPS, blind_steps)
    if arguments.from_pack and not trainer.round:
        trainer.hours = arguments.heard
        print(f"the pack's phone error rates: {phone_error_rates(trainer.average)}", flush=True)

    def rate(rounds: float) -> float:
        cooling = (1 - trainer.hours / arguments.hours) / COOLING_SHARE
        return RATE_OF_LEARNING * min(1, rounds / WARM_UP_ROUNDS, max(cooling, LEAST_RATE_SHARE))

    while trainer.hours < arguments.hours:
        began, rng = time.monotonic(), np.random.default_rng(trainer.round)
        passes = (trainer.round / ROUNDS_PER_PASS, (trainer.round + 1) / ROUNDS_PER_PASS)
        batches = clips.batches(natives.Mixture(trainer.placements).deal(*passes, rng), rng)
        line = trainer.train_round(batches, rate, rng)
        print(f"{line}, {time.monotonic() - began:.0f} s", flush=True)
        if trainer.round % _MEASURE_EVERY == 1 or trainer.hours >= arguments.hours:
            print(f"  phone error rates: {phone_error_rates(trainer.average)}", flush=True)


if __name__ == "__main__":
    main()
