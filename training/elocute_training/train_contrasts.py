"""Stage: teach the adapted encoder to hear learners' usual errors again.

The experts often pass /s/ for /θ/, so adaptation learns to hear *think* in *sink*. Here fluent
voices read the learners' own texts with those very errors, labelled as said.
"""

import functools
from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from piper import PiperVoice

from . import clips, label_forms, learners, synthesise, train_learners, workdir
from .clips import Clip
from .confusions import LEARNERS_SAY
from .phones import to_form
from .trainer import Trainer, schedule

FINAL = workdir.RUN / "contrasts.pt"
FOLDER = workdir.DATA / "contrasts"
VOICES = dict(zip(synthesise.VOICES, (220, 220, 20), strict=True))
# The dental fricatives suffer most.
TARGETS = [*LEARNERS_SAY, "TH", "TH", "TH", "TH", "DH"]
LEARNER_CLIPS, FLUENT_CLIPS = 230, 180
PEAK_RATE = 5e-5


@functools.cache
def _phrases_with(sound: str) -> list[list[str]]:
    """Each word of the learners' texts that has this sound, with the words on either side."""
    texts = (attempt.scores["text"].lower().split() for attempt in learners.attempts())
    return [
        words[max(0, at - 1) : at + 2]
        for words in texts
        for at, word in enumerate(words)
        if any(s.rstrip("012") == sound for s in label_forms.american().get(word, [[]])[0])
    ]


def _phrase(voice: PiperVoice, british: bool, rng: Generator) -> list[synthesise.Spoken]:
    sound = TARGETS[rng.integers(len(TARGETS))]
    phrases = _phrases_with(sound)
    spoken: list[synthesise.Spoken] = []
    while not spoken:
        spoken = synthesise.said_rightly(voice, british, phrases[rng.integers(len(phrases))])
    if rng.random() < 0.25:
        return spoken
    return [synthesise.swap(*word, rng, {sound: LEARNERS_SAY[sound]}) for word in spoken]


def _batches(repeats: Callable[[Clip], int], rng: Generator) -> list[list[Clip]]:
    attempts, fluent = learners.attempts(), train_learners.fluent_clips(rng)
    heard = [attempts[index].clip() for index in rng.permutation(len(attempts))[:LEARNER_CLIPS]]
    heard += [fluent[index] for index in rng.permutation(len(fluent))[:FLUENT_CLIPS]]
    heard += [clip for clip in synthesise.clips(FOLDER) for _ in range(repeats(clip))]
    return clips.batches(heard, rng)


def _stubborn(clip: Clip) -> int:
    """*Think*, *thing* and their altered forms keep their bias longest."""
    rhyme = to_form(["IH", "NG"])
    return 8 if any(slot[0].form[1:3] == rhyme for slot in clip.slots) else 1


def main() -> None:
    synthesise.speak(FOLDER, VOICES, _phrase)
    trainer = Trainer(train_learners.load(train_learners.FINAL), FINAL, seed=0)
    step = 0
    for seed, repeats in enumerate((lambda _: 2, _stubborn)):
        batches = _batches(repeats, np.random.default_rng(seed))
        rate = schedule(PEAK_RATE, 10, len(batches), floor=0.03)
        step = trainer.run(batches, step, functools.partial(_from_step, step, rate))


def _from_step(first: int, rate: Callable[[int], float], step: int) -> float:
    return rate(step - first)


if __name__ == "__main__":
    main()
