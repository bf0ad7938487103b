"""Stage: teach Whisper's encoder the sounds of native speech."""

from dataclasses import replace

import numpy as np
import torch

from . import clips, encoder, natives, workdir
from .trainer import Trainer, schedule

CHECKPOINT = workdir.RUN / "natives.pt"
PEAK_RATE = 2e-4
# Mild conditions first: the sounds are learnt sooner, and the second pass hardens them.
FIRST_PASS_SEVERITY = 0.55
SHORT_CLIPS = 9000


def main() -> None:
    torch.manual_seed(0)
    rng = np.random.default_rng(0)
    trainer = Trainer(encoder.pretrained(), CHECKPOINT, seed=0, blind=True)
    readings = natives.training_readings()
    known = [reading for reading in readings if natives.all_known(reading)]

    # Unknown words are labelled by the model itself, so they wait for the second pass.
    sentences = [replace(reading.clip(), severity=FIRST_PASS_SEVERITY) for reading in known]
    first_pass = clips.batches(sentences + natives.noise_clips(60, rng), rng)
    rate = schedule(PEAK_RATE, 150, int(len(first_pass) * 1.75), floor=0.1)
    step = trainer.run(first_pass, 0, rate)

    pieces = [p for r in readings for p in natives.pieces(r, trainer.bounds.get(r.path))]
    second = [natives.with_silence(piece, rng) for piece in pieces]
    aligned = [reading for reading in known if reading.path in trainer.bounds]
    for index in rng.integers(len(aligned), size=SHORT_CLIPS):
        if clip := natives.short_clip(aligned[index], trainer.bounds[aligned[index].path], rng):
            second.append(clip)
    second_pass = clips.batches(second + natives.noise_clips(100, rng), rng)
    last, start = step + len(second_pass), rate(step)
    trainer.run(second_pass, step, lambda now: start * max(0.1, (last - now) / len(second_pass)))


if __name__ == "__main__":
    main()
