"""Native flags in noise, on the telephone, on lone words and on a ten-minute passage.

    python benches/conditions.py ELOCUTE LIBRISPEECH_FOLDER NOISE_FOLDER

It needs numpy, scipy and soundfile, and scores through the command, as a user would.
"""

import argparse
import json
import os
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import scipy.signal
import soundfile
from numpy.typing import NDArray

RATE, TELEPHONE_RATE = 16_000, 8_000
SHORTEST_WORD, LONE_WORD_MARGIN = 0.25, 0.25

type Samples = NDArray[np.float64]
type Report = dict[str, Any]


@dataclass(frozen=True)
class Clip:
    speaker: str
    text: str
    samples: Samples
    rate: int = RATE


@dataclass(frozen=True)
class Scorer:
    command: Path
    folder: Path

    def _manifest(self, clips: list[Clip]) -> Path:
        rows = []
        for index, clip in enumerate(clips):
            coding = "ULAW" if clip.rate == TELEPHONE_RATE else "PCM_16"
            samples = clip.samples * 0.7 / np.abs(clip.samples).max()
            soundfile.write(self.folder / f"{index}.wav", samples, clip.rate, coding)
            rows.append(json.dumps({"audio_filepath": f"{index}.wav", "text": clip.text}) + "\n")
        (self.folder / "clips.jsonl").write_text("".join(rows))
        return self.folder / "clips.jsonl"

    def run(self, clips: list[Clip], *flags: str) -> tuple[list[Report], float, float]:
        """The reports, the CPU seconds and the peak megabytes."""
        arguments = ["score", "--manifest", str(self._manifest(clips)), "--json", "--threads", "1"]
        with tempfile.NamedTemporaryFile("r") as usage:
            timer = ["/usr/bin/time", "-f", "%U %S %M", "-o", usage.name]
            out = subprocess.check_output([*timer, os.fspath(self.command), *arguments, *flags])
            user, system, kilobytes = map(float, usage.read().split())
        return [json.loads(line) for line in out.splitlines()], user + system, kilobytes / 1000

    def show(self, name: str, clips: list[Clip], *flags: str) -> list[Report]:
        reports = self.run(clips, *flags)[0]
        counts: dict[str, NDArray[np.int64]] = {}
        for clip, report in zip(clips, reports, strict=True):
            tally = np.array([flagged(report), len(report["words"])])
            counts[clip.speaker] = counts.get(clip.speaker, 0) + tally
        rows = np.array(list(counts.values()))
        drawn = rows[np.random.default_rng(0).integers(len(rows), size=(1000, len(rows)))].sum(1)
        low, high = np.quantile(drawn[:, 0] / drawn[:, 1], [0.025, 0.975])
        flags_raised, words = rows.sum(0)
        score = np.mean([report["score"] for report in reports])
        print(
            f"{name:38} flags {flags_raised / words:5.1%} ({low:.1%} to {high:.1%}) "
            f"of {words} words, mean score {score:.1f}",
            flush=True,
        )
        return reports


def flagged(report: Report) -> int:
    return sum(word["verdict"] != "correct" for word in report["words"])


def readings(folder: Path) -> Iterator[Clip]:
    for transcript in sorted(folder.rglob("*.trans.txt")):
        for name, text in (line.split(maxsplit=1) for line in transcript.read_text().splitlines()):
            samples, _ = soundfile.read(transcript.with_name(f"{name}.flac"))
            yield Clip(name.split("-")[0], text, samples)


def recorded_noise(path: Path) -> Samples:
    samples, rate = soundfile.read(path, always_2d=True)
    return np.asarray(scipy.signal.resample_poly(np.trim_zeros(samples.mean(1)), RATE, rate))


def with_noise(clip: Clip, noise: Samples, snr_db: float) -> Clip:
    noise = np.resize(noise, len(clip.samples))
    gain = clip.samples.std() / noise.std() / 10 ** (snr_db / 20)
    return replace(clip, samples=clip.samples + gain * noise)


def on_telephone(clip: Clip) -> Clip:
    band = scipy.signal.butter(4, (300, 3400), "band", fs=TELEPHONE_RATE, output="sos")
    narrow = scipy.signal.sosfilt(band, scipy.signal.resample_poly(clip.samples, 1, 2))
    return replace(clip, samples=narrow, rate=TELEPHONE_RATE)


def lone_words(clip: Clip, report: Report) -> Iterator[Clip]:
    for word in report["words"]:
        if word["start"] is not None and word["end"] - word["start"] >= SHORTEST_WORD:
            cut = clip.samples[int(word["start"] * RATE) : int(word["end"] * RATE)]
            yield Clip(clip.speaker, word["text"], np.pad(cut, int(LONE_WORD_MARGIN * RATE)))


def passage(clips: list[Clip], seconds: int) -> Clip:
    ends = np.cumsum([len(clip.samples) for clip in clips])
    chosen = clips[: np.searchsorted(ends, seconds * RATE)]
    samples = np.concatenate([clip.samples for clip in chosen])
    return Clip("", ". ".join(clip.text for clip in chosen), samples)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("command", "corpus", "noises"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    clips, rng = list(readings(arguments.corpus)), np.random.default_rng(0)
    paths = sorted(arguments.noises.rglob("*.ogg"))
    noises = {
        "white": [rng.standard_normal(len(clip.samples)) for clip in clips],
        "recorded": [recorded_noise(paths[i]) for i in rng.permutation(len(paths))[: len(clips)]],
    }
    with tempfile.TemporaryDirectory() as folder:
        scorer = Scorer(arguments.command, Path(folder))
        reports = scorer.show("clean", clips)
        scorer.show("telephone", [on_telephone(clip) for clip in clips])
        words = [word for pair in zip(clips, reports, strict=True) for word in lone_words(*pair)]
        scorer.show("lone words on the telephone", [on_telephone(word) for word in words[::2]])
        for seconds in (60, 600):
            (report,), spent, megabytes = scorer.run([passage(clips, seconds)])
            share, length = flagged(report) / len(report["words"]), report["audio"]["duration"]
            print(
                f"passage of {length:.0f} s: flags {share:.1%}, {spent:.2f} s, {megabytes:.0f} MB"
            )
        for kind, snr in (("white", 10), ("recorded", 10), ("white", 20)):
            noisy = [with_noise(c, n, snr) for c, n in zip(clips, noises[kind], strict=False)]
            for denoise in ("auto", "off") if kind == "white" else ("auto",):
                name = f"{kind} noise {snr} dB, denoise {denoise}"
                scorer.show(name, noisy, "--denoise", denoise)


if __name__ == "__main__":
    main()
