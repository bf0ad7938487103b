"""Cross-validated measures of the scoring head, and the thresholds that follow from them."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from .bridge import Numbers
from .examples import SENTENCE_SCORES, Example, Word
from .head_targets import PERFECT, POOR

# The shares of learners' perfect words to flag: lenient, normal, strict.
FALSE_FLAGS = (0.015, 0.04, 0.10)

# Each sound's and each word's accuracy and risk, and the phrase's four scores.
type Prediction = tuple[Numbers, Numbers, Numbers]


def _share_name(example: Example, word: Word) -> str | None:
    """The share of flagged words that this one counts towards."""
    kind, degraded = example.hearing.kind, ", degraded" * example.hearing.degraded
    if word.origin != "read":
        is_fair = not np.isnan(word.accuracy) and word.form is None and not degraded
        is_substitution = word.origin == "unsaid" or len(word.said) == len(word.scored)
        label = word.origin if is_substitution else "gained or lost a sound"
        return f"{kind}: {label}" if is_fair else None
    if example.variant != "lexicon" or POOR < word.accuracy < PERFECT:
        return None
    return f"{kind}: {'perfect' if word.accuracy == PERFECT else 'poor'}{degraded}"


def risks(examples: Sequence[Example], predictions: Sequence[Prediction]) -> dict[str, Numbers]:
    """The words' risks, by group. A skipped word is as good as flagged."""
    groups = defaultdict(list)
    for example, (_, words, _) in zip(examples, predictions, strict=True):
        values = [*words[:, 1], *[1.0] * len(example.skipped)]
        for word, risk in zip(example.words + example.skipped, values, strict=True):
            groups[_share_name(example, word)].append(risk)
    return {name: np.array(values, np.float32) for name, values in groups.items() if name}


def thresholds(groups: dict[str, Numbers]) -> list[float]:
    return [float(np.quantile(groups["learner: perfect"], 1 - share)) for share in FALSE_FLAGS]


def correlations(
    examples: Sequence[Example], predictions: Sequence[Prediction]
) -> dict[str, float]:
    pairs: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for example, (sounds, words, phrase) in zip(examples, predictions, strict=True):
        if example.hearing.kind != "learner" or example.hearing.degraded:
            continue
        if example.variant == "corpus":
            pairs["sound"] += zip(sounds[:, 0], example.sound_scores, strict=True)
            pairs["sound"] += [(0, score) for word in example.skipped for score in word.scores]
        if example.variant == "lexicon":
            pairs["word"] += zip(words[:, 0], (w.accuracy for w in example.words), strict=True)
            pairs["word"] += [(0, word.accuracy) for word in example.skipped]
            for name, *pair in zip(SENTENCE_SCORES, phrase[0], example.sentence, strict=True):
                pairs[name].append((pair[0], pair[1]))
    return {name: float(np.corrcoef(np.array(values).T)[0, 1]) for name, values in pairs.items()}


def summary(examples: Sequence[Example], predictions: Sequence[Prediction]) -> str:
    groups = risks(examples, predictions)
    limits = thresholds(groups)
    lines = [f"{name} r {value:.3f}" for name, value in correlations(examples, predictions).items()]
    lines = [", ".join(lines), f"flagged from {np.round(limits, 3)}:"]
    for name, values in sorted(groups.items()):
        shares = " ".join(f"{np.mean(values >= limit):6.1%}" for limit in limits)
        lines.append(f"  {name:34}{shares} of {len(values)}")
    return "\n".join(lines)
