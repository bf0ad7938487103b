"""Stage: fit the scoring head.

Each member leaves some speakers out. Its answers for them give the cross-validated measures and the
thresholds; the pack holds all members, and takes their mean.
"""

import zlib
from collections.abc import Sequence

import numpy as np
import torch

from . import bridge, examples, head_measures, head_targets, listen, train_learners, workdir
from .examples import Example
from .head import Batch, Member
from .head_measures import Prediction

OUTPUT = workdir.RUN / "head.bin"
MEMBERS = 4
EPOCHS = 8
PHRASES_PER_STEP = 64
PEAK_RATE = 4e-3
WEIGHT_DECAY = 0.05
# The share of natives' words that may be told their stress is misplaced.
FALSE_STRESS_FLAGS = 0.005


def fit(training: Sequence[Example], seed: int) -> Member:
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    targets = [head_targets.of(example) for example in training]
    member = Member(training[0].features.shape[1], len(training[0].delivery))
    steps = len(training) // PHRASES_PER_STEP
    optimiser = torch.optim.AdamW(member.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
    rates = torch.optim.lr_scheduler.OneCycleLR(optimiser, PEAK_RATE, EPOCHS * steps, pct_start=0.1)
    for _ in range(EPOCHS):
        for chosen in np.array_split(rng.permutation(len(training)), steps):
            outputs = member(Batch.of([training[index] for index in chosen]))
            optimiser.zero_grad()
            torch.autograd.backward(
                head_targets.loss(outputs, [targets[index] for index in chosen])
            )
            optimiser.step()
            rates.step()
    return member.eval()


def predict(member: Member, phrases: Sequence[Example]) -> list[Prediction]:
    with torch.no_grad():
        sounds, words, scores = (output.sigmoid().numpy() for output in member(Batch.of(phrases)))
    by_phrase = (
        np.split(sounds, np.cumsum([len(phrase.features) for phrase in phrases])[:-1]),
        np.split(words, np.cumsum([len(phrase.words) for phrase in phrases])[:-1]),
        np.split(scores, len(phrases)),
    )
    return list(zip(*by_phrase, strict=True))


def all_examples(engine: bridge.Engine, hearings: Sequence[listen.Hearing]) -> list[Example]:
    rng = np.random.default_rng(0)
    others = (hearings[index] for index in rng.permutation(len(hearings)))
    pairs = zip(hearings, others, strict=True)
    return [
        example for hearing, other in pairs for example in examples.of(engine, hearing, other, rng)
    ]


def stress_margin(engine: bridge.Engine, hearings: Sequence[listen.Hearing]) -> float:
    natives = (hearing for hearing in hearings if hearing.kind == "native")
    outlines = (engine.describe(h.evidence, h.words, [None] * len(h.words))[0] for h in natives)
    leads = [w["stress_lead"] for o in outlines for w in o["words"] if w["stress_lead"] is not None]
    return float(np.quantile(leads, 1 - FALSE_STRESS_FLAGS))


def cross_validate(
    phrases: Sequence[Example],
) -> tuple[list[Member], list[Example], list[Prediction]]:
    folds = [zlib.crc32(phrase.hearing.speaker.encode()) % MEMBERS for phrase in phrases]
    members, unseen, predictions = [], [], []
    for fold in range(MEMBERS):
        members.append(fit([p for p, own in zip(phrases, folds, strict=True) if own != fold], fold))
        left_out = [phrase for phrase, own in zip(phrases, folds, strict=True) if own == fold]
        unseen += left_out
        predictions += predict(members[-1], left_out)
    return members, unseen, predictions


def main() -> None:
    engine = bridge.Engine(train_learners.fold_checkpoint(0).with_suffix(".onnx"))
    hearings = listen.hearings()
    members, unseen, predictions = cross_validate(all_examples(engine, hearings))
    print(head_measures.summary(unseen, predictions))
    limits = head_measures.thresholds(head_measures.risks(unseen, predictions))
    weights = [number for member in members for number in member.numbers()]
    np.array([*limits, stress_margin(engine, hearings), *weights], "<f4").tofile(OUTPUT)


if __name__ == "__main__":
    main()
