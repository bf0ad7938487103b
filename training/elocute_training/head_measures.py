"""Cross-validated measures of the judge, and the thresholds that follow from them.

Both come from the engine's own reports, so they hold for the code that ships.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from . import learners
from .head_targets import PERFECT, POOR, SPOKEN
from .judge import Settings
from .scorer import Numbers
from .trials import Trial, Word

# The shares of learners' perfect words to flag: lenient, normal, strict.
FALSE_FLAGS = (0.015, 0.042, 0.10)
# The share of their spoken words that may be called omitted.
FALSE_OMISSIONS = 0.0022
FEWEST_TRIALS, WORST_CONTRASTS = 20, 5


@dataclass(frozen=True)
class Outcome:
    trial: Trial
    report: dict[str, Any]
    # For each word, its risk and how likely it is to be unsaid.
    risks: Numbers

    def words(self) -> Iterator[tuple[Word, dict[str, Any], Numbers]]:
        return zip(self.trial.words, self.report["words"], self.risks, strict=True)

    @property
    def is_plain_learner(self) -> bool:
        hearing = self.trial.hearing
        return bool(hearing.scores) and self.trial.variant == "lexicon" and not hearing.degraded


def fitted(settings: Settings, outcomes: Sequence[Outcome]) -> Settings:
    """`outcomes` come from a judge with the unfitted thresholds."""
    words = [each for outcome in outcomes if outcome.is_plain_learner for each in outcome.words()]
    perfect = [risks[0] for word, _, risks in words if word.accuracy == PERFECT]
    spoken = [risks[1] for word, _, risks in words if word.accuracy >= SPOKEN]
    return replace(
        settings,
        flag_from=tuple(round(float(np.quantile(perfect, 1 - s)), 4) for s in FALSE_FLAGS),
        omitted_from=round(float(np.clip(np.quantile(spoken, 1 - FALSE_OMISSIONS), 0.25, 0.9)), 4),
    )


def _shares(trial: Trial, word: Word, result: dict[str, Any]) -> Iterator[tuple[str, bool]]:
    """Each share that a word counts towards, and whether it is a hit."""
    hearing, is_flagged = trial.hearing, result["verdict"] != "correct"
    kind = hearing.kind + ", degraded" * hearing.degraded
    speaker = "learner" if hearing.scores else "lone" if len(hearing.words) == 1 else "native"
    if word.origin == "read" and trial.variant == "lexicon":
        if not POOR < word.accuracy < PERFECT:
            name = f"{'perfect' if word.accuracy == PERFECT else 'poor'} words flagged"
            yield f"{kind}: {name}", is_flagged
            if hearing.scores and not hearing.degraded and learners.is_child(hearing.speaker):
                yield f"child: {name}", is_flagged
        if word.accuracy >= SPOKEN and not hearing.degraded:
            yield f"{speaker}: spoken words omitted", result["verdict"] == "omitted"
    elif hearing.degraded or trial.variant == "wrong text":
        return
    elif word.fault:
        yield f"{speaker}: {word.fault.kind} faults caught", is_flagged
        if word.fault.kind == "practised" and speaker == "native":
            yield f"contrast {word.fault.contrast}", is_flagged
            if is_flagged:
                yield "native: heard word right", result["heard_word"] == word.said[0].lower()
    elif word.origin in ("unsaid", "replaced"):
        yield f"{speaker}: {word.origin} words omitted", result["verdict"] == "omitted"


def _correlations(outcomes: Sequence[Outcome]) -> str:
    pairs: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for outcome in outcomes:
        scores, report = outcome.trial.hearing.scores, outcome.report
        if not scores or outcome.trial.hearing.degraded:
            continue
        if outcome.trial.variant == "corpus":
            for word, result, _ in outcome.words():
                ours = (phone["accuracy"] for phone in result["phones"])
                pairs["sound"] += zip(ours, word.scores, strict=True)
        if outcome.is_plain_learner:
            words = [(result["accuracy"], word.accuracy) for word, result, _ in outcome.words()]
            pairs["word"] += words
            pairs["children's word"] += words * learners.is_child(outcome.trial.hearing.speaker)
            pairs["sentence"].append((report["sentence_estimate"], scores["total"]))
            pairs["fluency"].append((report["aspects"]["fluency"], scores["fluency"]))
            pairs["prosody"].append((report["aspects"]["prosody"], scores["prosodic"]))
    return ", ".join(f"{name} {np.corrcoef(np.array(p).T)[0, 1]:.3f}" for name, p in pairs.items())


def summary(outcomes: Sequence[Outcome]) -> str:
    hits = defaultdict(list)
    for outcome in outcomes:
        for word, result, _ in outcome.words():
            for name, is_hit in _shares(outcome.trial, word, result):
                hits[name].append(is_hit)
        if outcome.trial.variant == "wrong text":
            hits["wrong texts under 15"].append(outcome.report["score"] < 15)
    contrasts = {name: hits.pop(name) for name in list(hits) if name.startswith("contrast")}
    ranked = sorted((np.mean(h), name) for name, h in contrasts.items() if len(h) >= FEWEST_TRIALS)
    worst = ", ".join(f"{name} {share:.0%}" for share, name in ranked[:WORST_CONTRASTS])
    return "\n".join(
        [
            f"correlations: {_correlations(outcomes)}",
            *(f"  {name:48}{np.mean(h):7.2%} of {len(h)}" for name, h in sorted(hits.items())),
            f"mean of {len(ranked)} contrasts: {np.mean([share for share, _ in ranked]):.1%}",
            f"worst: {worst}",
        ]
    )
