"""Stage: fit the judge.

Each member of its head leaves some speakers out. The engine then judges those speakers with that
member alone, which gives the thresholds and the cross-validated measures. The pack holds all
members, and takes their mean.
"""

import zlib
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch

from . import (
    examples,
    forks,
    head_measures,
    head_targets,
    judge,
    listen,
    scorer,
    train_learners,
    trials,
    workdir,
)
from .examples import Example
from .head import Member
from .head_measures import Outcome
from .trials import Trial

OUTPUT = workdir.RUN / "judge.bin"
MEMBERS = 5
EPOCHS = 7
PHRASES_PER_STEP = 96
PEAK_RATE = 4e-3
WEIGHT_DECAY = 0.05
# The share of natives' words that may be told their stress is misplaced.
FALSE_STRESS_FLAGS = 0.0025


def _engine(section: bytes) -> scorer.Engine:
    return scorer.Engine(
        train_learners.fold_checkpoint(0).with_suffix(".onnx").read_bytes(), section
    )


def fold_of(trial: Trial) -> int:
    return zlib.crc32(trial.hearing.speaker.encode()) % MEMBERS


def fit(training: Sequence[tuple[Example, head_targets.Targets]], seed: int) -> Member:
    torch.manual_seed(seed)
    rng, member = np.random.default_rng(seed), Member()
    steps = len(training) // PHRASES_PER_STEP
    optimiser = torch.optim.AdamW(member.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
    rates = torch.optim.lr_scheduler.OneCycleLR(optimiser, PEAK_RATE, EPOCHS * steps, pct_start=0.1)
    for _ in range(EPOCHS):
        for chosen in np.array_split(rng.permutation(len(training)), steps):
            outputs = member(examples.batch([training[index][0] for index in chosen]))
            optimiser.zero_grad()
            torch.autograd.backward(head_targets.loss(outputs, [training[i][1] for i in chosen]))
            optimiser.step()
            rates.step()
    return member.eval()


def judged(
    members: Sequence[Member], settings: judge.Settings, tried: Sequence[Trial]
) -> list[Outcome]:
    """Each trial, by the member that never met its speaker."""
    engines = [_engine(judge.section([member], settings)) for member in members]
    results = forks.each(lambda trial: engines[fold_of(trial)].judge(*trial.request()), tried)
    return [Outcome(trial, *result) for trial, result in zip(tried, results, strict=True)]


def stress_margin(engine: scorer.Engine, tried: Sequence[Trial]) -> float:
    natives = (trial for trial in tried if trial.hearing.kind in ("audiobook", "crowd"))
    words = (word for trial in natives for word in engine.describe(*trial.request())[0]["words"])
    leads = [word["stress_lead"] for word in words if word["stress_lead"] is not None]
    return round(float(np.quantile(leads, 1 - FALSE_STRESS_FLAGS)), 4)


def main() -> None:
    engine = _engine(judge.unfitted())
    tried = trials.of(engine, listen.hearings())
    phrases = [(e, head_targets.of(e)) for trial in tried for e in examples.of(engine, trial)]
    members = forks.each(
        lambda fold: fit([phrase for phrase in phrases if fold_of(phrase[0].trial) != fold], fold),
        range(MEMBERS),
    )
    plain = [trial for trial in tried if trial.variant == "lexicon"]
    settings = head_measures.fitted(judge.Settings(), judged(members, judge.Settings(), plain))
    settings = replace(settings, stress_margin=stress_margin(engine, plain))
    workdir.write(OUTPUT, judge.section(members, settings))
    print(settings, head_measures.summary(judged(members, settings, tried)), sep="\n")


if __name__ == "__main__":
    main()
