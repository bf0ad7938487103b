import os

import numpy as np
import pytest
import soundfile
import torch

from elocute_training import augment, encoder, forks, trainer
from elocute_training.clips import Clip, Stretch
from elocute_training.frontend import RATE, normalise
from elocute_training.labels import Choice


def test_jobs_run_in_other_processes_and_return_in_order(monkeypatch):
    monkeypatch.setattr(forks, "WORKERS", 2)
    squares, processes = zip(*forks.each(lambda n: (n * n, os.getpid()), range(9)), strict=True)
    assert squares == tuple(n * n for n in range(9))
    assert os.getpid() not in processes


@pytest.mark.parametrize("workers", [1, 2])
def test_every_workers_steps_reach_the_checkpoint(workers, tmp_path, monkeypatch):
    monkeypatch.setattr(forks, "WORKERS", workers)
    monkeypatch.setattr(augment, "degrade", lambda samples, *_: normalise(samples))
    monkeypatch.setattr(encoder, "LAYERS", encoder.FROZEN_LAYERS + 1)
    torch.manual_seed(0)
    audio, checkpoint = tmp_path / "tone.wav", tmp_path / "run.pt"
    soundfile.write(audio, 0.1 * np.sin(np.arange(RATE // 4)), RATE)
    clip = Clip([Stretch(audio, 0, RATE // 4)], [(Choice((5,)),)], whole_reading=True)
    start = encoder.Encoder()
    before = start.sounds.bias.detach().clone()
    steps = trainer.AVERAGE_EVERY

    run = trainer.Trainer(start, checkpoint, averaged_steps=steps)
    run.train_round([[clip]] * steps, lambda _: 1e-4, np.random.default_rng(0))

    resumed = trainer.Trainer(encoder.Encoder(), checkpoint, averaged_steps=steps)
    assert (resumed.round, resumed.step) == (1, steps)
    assert resumed.optimiser.state[resumed.encoder.sounds.bias]["step"] == steps
    assert resumed.placements[audio]["sound"].tolist() == [5]
    assert resumed.encoder.sounds.bias[0] > before[0]
    assert resumed.average.sounds.bias[0] > before[0]
