"""Stage: fit what the judge makes of pitch and loudness, and when no answer was said.

It works on the assembled pack, whose own encoder must give the cues, and rewrites its judge.
"""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import soundfile
import torch
from numpy.random import Generator

from . import assemble, judge, learners, lesson_trials, prepare, restore, scorer, voices
from .lesson_trials import Spoken

NATIVES_PER_CORPUS, LEARNERS, MOVED_PER_VOICE = 400, 1000, 120
LONGEST_TEXT = 25
# The share of its prosody that a wholly flat reading loses. The corpus has too few to fit it.
FLAT_COST = 0.22
# The share of natives' words that may be told that their stress is misplaced.
FALSE_STRESS_FLAGS = 0.004
# Calling a right answer "none of these" is this many times worse than the reverse.
RIGHT_ANSWER_WEIGHT = 2.5
_MOST_VOWELS = 8
# For a flag, as a share of the weights' sum.
_LEAST_LEAD = 0.01

# For each vowel of a word, whether it may be stressed, and its cues.
type Vowels = Sequence[tuple[bool, Sequence[float]]]


@dataclass
class Examples:
    # Cues, and what the experts gave beyond the head's estimate.
    prosody: list[tuple[Sequence[float], float]] = field(default_factory=list)
    # By corpus.
    native_words: dict[str, list[Vowels]] = field(default_factory=lambda: defaultdict(list))
    moved_in_audio: list[Vowels] = field(default_factory=list)
    # Cues, and whether none of the answers was said.
    choices: list[tuple[Sequence[float], bool]] = field(default_factory=list)


def _samples(path: Any) -> scorer.Numbers:
    return np.asarray(soundfile.read(path, dtype="float32")[0])


def _natives(rng: Generator) -> Iterator[Spoken]:
    held_out = (r for r in prepare.readings() if r.source.held_out and len(r.words) <= LONGEST_TEXT)
    for corpus, group in itertools.groupby(held_out, lambda reading: reading.corpus):
        readings = list(group)
        for at in rng.permutation(len(readings))[:NATIVES_PER_CORPUS]:
            yield Spoken(corpus, _samples(readings[at].path), readings[at].source.text)


def collect(engine: scorer.Engine, rng: Generator) -> Examples:
    found, attempts = Examples(), learners.attempts()
    texts = [attempt.scores["text"].lower() for attempt in attempts]

    def ask(spoken: Spoken, report: dict[str, Any]) -> None:
        for _, question, result in lesson_trials.answered(engine, spoken, report, texts, rng):
            found.choices.append((result["cues"], question.right is None))

    for spoken in _natives(rng):
        (result,), _, _ = engine.hear(spoken.samples, [(spoken.text, None)])
        words = zip(result["report"]["words"], result["stress"], strict=True)
        found.native_words[spoken.group] += [
            [] if word["guessed"] or word["verdict"] == "omitted" else own for word, own in words
        ]
        ask(spoken, result["report"])
    for count, at in enumerate(rng.permutation(len(attempts))[:LEARNERS]):
        spoken, scores = (
            Spoken("learners", _samples(attempts[at].path), texts[at]),
            attempts[at].scores,
        )
        (result,), _, _ = engine.hear(spoken.samples, [(spoken.text, None)])
        if result["prosody"]:
            beyond = scores["prosodic"] / 10 - result["report"]["aspects"]["prosody"] / 100
            found.prosody.append((result["prosody"], beyond))
        if count % 3 == 0 and scores["accuracy"] >= 5:
            ask(spoken, result["report"])
    for voice in voices.PIPER_VOICES:
        moved = (
            lesson_trials.with_stress_moved(voice, text, rng) for text in rng.permutation(texts)
        )
        for spoken, index in itertools.islice(filter(None, moved), MOVED_PER_VOICE):
            (result,), _, _ = engine.hear(spoken.samples, [(spoken.text, None)])
            found.moved_in_audio.append(result["stress"][index])
    return found


def prosody_weights(examples: Examples) -> list[float]:
    cues, beyond = map(np.array, zip(*examples.prosody, strict=True))
    rest = np.linalg.lstsq(cues[:, 1:], beyond + FLAT_COST * cues[:, 0])[0]
    return [-FLAT_COST, *rest.tolist()]


def _stacked(words: Sequence[Vowels]) -> tuple[torch.Tensor, torch.Tensor]:
    """The cues of words that have a choice; and for each vowel 1 if it is right, -1 if wrong."""
    words = [w for w in words if len({right for right, _ in w}) == 2 and len(w) <= _MOST_VOWELS]
    cues = torch.zeros(len(words), _MOST_VOWELS, len(words[0][0][1]))
    sides = torch.zeros(len(words), _MOST_VOWELS)
    for at, word in enumerate(words):
        cues[at, : len(word)] = torch.tensor([own for _, own in word])
        sides[at, : len(word)] = torch.tensor([1.0 if right else -1.0 for right, _ in word])
    return cues, sides


def _leads(words: tuple[torch.Tensor, torch.Tensor], weights: torch.Tensor) -> torch.Tensor:
    strengths, sides = words[0] @ weights, words[1]
    wrong, right = (strengths.masked_fill(sides != side, -torch.inf).amax(1) for side in (-1, 1))
    return wrong - right


def _minimise(loss: Any, *parameters: torch.Tensor) -> None:
    optimiser = torch.optim.Adam(parameters, 0.05)
    for _ in range(2000):
        optimiser.zero_grad()
        loss().backward()
        optimiser.step()


def stress_weights(examples: Examples) -> list[float]:
    """Scaled so that a lead of 1 flags no more than the allowed share of any corpus's words."""
    natives = [word for words in examples.native_words.values() for word in words]
    # A right reading is wrong for a text that asks for the stress on a weak vowel.
    moved_in_text = [
        [(at == asked, [*cues[:-1], 0.0]) for at, (_, cues) in enumerate(word)]
        for word in natives
        for asked, (is_right, _) in enumerate(word)
        if not is_right
    ]
    right, wrong = _stacked(natives), [_stacked(moved_in_text), _stacked(examples.moved_in_audio)]
    weights = torch.eye(right[0].shape[-1])[0].requires_grad_()
    margin, softplus = torch.ones((), requires_grad=True), torch.nn.functional.softplus

    def loss() -> torch.Tensor:
        missed = sum(softplus(margin - _leads(words, weights)).mean() for words in wrong)
        return missed + 10 * softplus(_leads(right, weights) - margin).mean()

    _minimise(loss, weights, margin)
    scale = max(
        _leads(_stacked(words), weights).topk(1 + int(FALSE_STRESS_FLAGS * len(words))).values[-1]
        for words in examples.native_words.values()
    )
    # Where natives' wrong vowels hardly ever lead, that scale is near zero or under it.
    return list((weights / scale.clamp(min=_LEAST_LEAD * weights.abs().sum())).tolist())


def none_weights(examples: Examples) -> list[float]:
    cues, is_none = (torch.tensor(column).float() for column in zip(*examples.choices, strict=True))
    weights = torch.zeros(cues.shape[1], requires_grad=True)
    importance = is_none + RIGHT_ANSWER_WEIGHT * (1 - is_none)
    entropy = torch.nn.functional.binary_cross_entropy_with_logits
    _minimise(lambda: entropy(cues @ weights, is_none, importance), weights)
    return list(weights.tolist())


def main() -> None:
    onnx, lexicon, fitted = (
        restore.section(assemble.OUTPUT, tag) for tag in (b"ONNX", b"LEXI", b"HEAD")
    )
    # The prosody to be improved on is the head's own.
    plain = judge.amended(fitted, prosody_weights=[0.0] * 5)
    examples = collect(scorer.Engine(onnx, plain, lexicon), np.random.default_rng(0))
    lines = {fit.__name__: fit(examples) for fit in (prosody_weights, stress_weights, none_weights)}
    print(lines)
    assemble.replace_judge(judge.amended(fitted, **lines))


if __name__ == "__main__":
    main()
