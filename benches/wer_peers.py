"""Checks `elocute wer` and `compare` against peers: agreement, calibration, speed and memory.

    pip install jiwer werx playwright        # and Debian's sctk and chromium
    python benches/wer_peers.py target/release/elocute [agreement sclite calibration speed pages]

Exits with status 1 if a target is missed. Speeds are CPU seconds of whole processes.
"""

import argparse
import itertools
import json
import math
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

SAMPLES = Path(__file__).resolve().parent.parent / "probe" / "samples"
PEER = Path(__file__).with_name("wer_peer.py")
LATIN = "abcdefghijklmnopqrstuvwxyz"
CYRILLIC = "абвгдежзиклмнопрстуфхцчшыэюя"
REPEATS = 3

Row = dict[str, Any]


class Language:
    """Made-up words with Zipf's frequencies, and a recogniser that errs on them."""

    def __init__(self, chance: random.Random, size: int, letters: str) -> None:
        self.chance = chance
        self.words = ["".join(chance.choices(letters, k=chance.randint(2, 8))) for _ in range(size)]
        self.weights = list(itertools.accumulate(1 / rank for rank in range(1, size + 1)))

    def say(self, count: int) -> list[str]:
        return self.chance.choices(self.words, cum_weights=self.weights, k=count)

    def hear(self, said: Sequence[str], error_rate: float) -> list[str]:
        heard = []
        for word in said:
            if self.chance.random() >= error_rate:
                heard.append(word)
            else:
                outcomes = [self.say(1), [], [word, *self.say(1)]]
                heard += self.chance.choices(outcomes, weights=[3, 1, 1])[0]
        return heard

    def row(self, key: int, length: int, error_rate: float) -> Row:
        said = self.say(length)
        heard = self.hear(said, error_rate)
        return {"id": str(key), "text": " ".join(said), "prediction": " ".join(heard)}


class Bench:
    def __init__(self, elocute: str, folder: Path) -> None:
        self.elocute = elocute
        self.folder = folder

    def write(self, name: str, rows: Iterable[Row]) -> str:
        with (self.folder / name).open("w", encoding="utf-8") as out:
            out.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
        return str(self.folder / name)

    def ask(self, *arguments: str) -> Any:
        command = [self.elocute, *arguments, "--json", "--threads", "1"]
        return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)

    def recordings(self, *arguments: str) -> tuple[Any, list[Row]]:
        run = self.folder / "run.json"
        summary = self.ask("wer", *arguments, "--out", str(run), "--force")
        return summary, json.loads(run.read_bytes())["recordings"]


def errors(recording: Row) -> int:
    return len(recording["edits"].replace("H", ""))


def agreement(bench: Bench) -> bool:
    import jiwer

    chance = random.Random(1)
    # Few words make many ties; some recordings are long, and some sides are empty.
    languages = [Language(chance, size, abc) for size in (3, 2000) for abc in (LATIN, CYRILLIC)]
    lengths = chance.choices([8, 40, 400], weights=[40, 58, 2], k=10_000)
    rows = [
        chance.choice(languages).row(key, chance.randint(0, most), chance.random())
        for key, most in enumerate(lengths)
    ]
    ours, recordings = bench.recordings(bench.write("pairs.jsonl", rows))
    equal = 0
    for row, recording in zip(rows, recordings, strict=True):
        pair = row["text"], row["prediction"]
        theirs = jiwer.process_words(*pair), jiwer.process_characters(*pair)
        totals = [out.substitutions + out.deletions + out.insertions for out in theirs]
        equal += totals == [errors(recording), recording["character_errors"]]
    sides = [row["text"] for row in rows], [row["prediction"] for row in rows]
    wer, cer = 100 * jiwer.wer(*sides), 100 * jiwer.cer(*sides)
    print(f"word and character errors equal jiwer's on {equal} of {len(rows)} pairs")
    print(f"WER {ours['wer']:.9f}, jiwer {wer:.9f}; CER {ours['cer']:.9f}, jiwer {cer:.9f}")
    return equal == len(rows) and math.isclose(ours["wer"], wer) and math.isclose(ours["cer"], cer)


def sclite(bench: Bench) -> bool:
    """sclite weighs a substitution 4 and a gap 3, so its path may have more errors than need be."""
    program = ["sclite"] if shutil.which("sclite") else ["sctk", "sclite"]
    explained = True
    for sample in sorted(SAMPLES.glob("*.jsonl")):
        ref, hyp = (str(bench.folder / name) for name in ("ref.trn", "hyp.trn"))
        _, recordings = bench.recordings(str(sample))
        for path, side in ((ref, "reference"), (hyp, "hypothesis")):
            Path(path).write_text("".join(f"{one[side]} ({one['id']})\n" for one in recordings))
        ours, recordings = bench.recordings("--ref", ref, "--hyp", hyp)
        options = ["-r", ref, "trn", "-h", hyp, "trn", "-i", "rm", "-o", "pralign", "stdout"]
        report = subprocess.run(program + options, check=True, capture_output=True, text=True)
        found = re.findall(r"id: \((.+)\)\nScores: \(.*\) \d+ (\d+) (\d+) (\d+)", report.stdout)
        theirs = {key: [int(count) for count in counts] for key, *counts in found}
        differing = 0
        for recording in recordings:
            own, other = [recording["edits"].count(e) for e in "SDI"], theirs[recording["id"]]
            if own != other:
                differing += 1
                own_cost, other_cost = (3 * sum(counts) + counts[0] for counts in (own, other))
                explained &= sum(own) < sum(other) and other_cost <= own_cost
        own_totals = [ours[kind] for kind in ("substitutions", "deletions", "insertions")]
        totals = [sum(counts) for counts in zip(*theirs.values(), strict=True)]
        print(f"{sample.name}: S, D, I {own_totals}, sclite {totals}; {differing} rows differ")
    return explained


def false_alarms(bench: Bench, speakers: int) -> float:
    """Two systems of equal skill; with speakers, each has voices that suit it better."""
    chance, trials, different = random.Random(speakers), 1000, 0
    language = Language(chance, 500, LATIN)
    for _ in range(trials):
        # Both find the same recordings hard.
        truth = [(language.say(chance.randint(3, 15)), chance.uniform(0, 0.4)) for _ in range(200)]
        paths = []
        for name in ("a.jsonl", "b.jsonl"):
            luck = [chance.uniform(0.5, 1.5) for _ in range(speakers)] or [1.0]
            rows = (
                {
                    "id": key,
                    "text": " ".join(said),
                    "prediction": " ".join(language.hear(said, rate * luck[key % len(luck)])),
                    "speaker": key % len(luck),
                }
                for key, (said, rate) in enumerate(truth)
            )
            paths.append(bench.write(name, rows))
        different += bench.ask("compare", *paths)["verdict"] != "inconclusive"
    return 100 * different / trials


def calibration(bench: Bench) -> bool:
    rates = []
    for speakers, label in ((0, "recordings"), (10, "10 speakers")):
        rates.append(false_alarms(bench, speakers))
        print(f"equal systems called different, over {label}: {rates[-1]:.1f}% of 1000 trials")
    return all(3 <= rate <= 7 for rate in rates)


def cost(command: list[str]) -> tuple[float, float]:
    """CPU seconds and peak megabytes. A child's peak starts at its parent's, hence `--measure`."""
    launcher = [sys.executable, "-S", str(PEER), "--measure", *command]
    one_thread = os.environ | {"RAYON_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    measured = subprocess.run(launcher, check=True, capture_output=True, env=one_thread).stdout
    seconds, megabytes = map(float, measured.split())
    return seconds, megabytes


def race(bench: Bench, label: str, rows: Iterable[Row]) -> tuple[float, float]:
    """How many times faster than jiwer Elocute is, and its peak megabytes."""
    path = bench.write("race.jsonl", rows)
    commands = {"elocute": [bench.elocute, "wer", path, "--json", "--threads", "1"]}
    commands |= {peer: [sys.executable, str(PEER), peer, path] for peer in ("jiwer", "werx")}
    rounds = [{name: cost(command) for name, command in commands.items()} for _ in range(REPEATS)]
    best = {name: min(costs[name] for costs in rounds) for name in commands}
    for name, (seconds, megabytes) in best.items():
        ratio = seconds / best["elocute"][0]
        print(f"{label}: {name:8}{seconds:7.2f} s {megabytes:6.0f} MB {ratio:6.1f}x")
    return best["jiwer"][0] / best["elocute"][0], best["elocute"][1]


def speed(bench: Bench) -> bool:
    chance = random.Random(2)
    language = Language(chance, 30_000, LATIN)
    utterances = (language.row(key, chance.randint(3, 30), 0.15) for key in range(120_000))
    corpus, _ = race(bench, "120,000 utterances", utterances)
    document, megabytes = race(bench, "20,000-word document", [language.row(0, 20_000, 0.15)])
    return corpus >= 5 and document >= 1 and megabytes < 100


def opening_times(report: Path) -> Iterable[tuple[float, float]]:
    """Seconds until the report is drawn in a fresh tab: by the clock, and of the tab's CPU."""
    from playwright.sync_api import sync_playwright

    next_frame = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        for _ in range(REPEATS):
            page = browser.new_page()
            session = page.context.new_cdp_session(page)
            session.send("Performance.enable")
            start = time.perf_counter()
            page.goto(report.as_uri())
            page.wait_for_selector("#method", state="attached")
            page.evaluate(next_frame)
            elapsed = time.perf_counter() - start
            metrics = session.send("Performance.getMetrics")["metrics"]
            yield elapsed, next(one["value"] for one in metrics if one["name"] == "ProcessTime")
            page.close()


def pages(bench: Bench) -> bool:
    chance = random.Random(3)
    language = Language(chance, 30_000, LATIN)
    old = [
        language.row(key, chance.randint(3, 30), 0.15) | {"speaker": key % 40, "duration": key % 35}
        for key in range(12_000)
    ]
    new = [
        row | {"prediction": " ".join(language.hear(str(row["text"]).split(), 0.12))} for row in old
    ]
    both = [bench.write("old.jsonl", old), bench.write("new.jsonl", new)]
    quick = True
    for command, inputs in (("wer", both[:1]), ("compare", both), ("leaderboard", both)):
        report = bench.folder / f"{command}.html"
        bench.ask(command, *inputs, "--html", str(report))
        elapsed, cpu = sorted(opening_times(report))[REPEATS // 2]
        size = report.stat().st_size / 1e6
        print(f"{command} report, {size:.1f} MB: opens in {elapsed:.2f} s, with {cpu:.2f} s of CPU")
        # The clock also counts whatever else the machine is doing.
        quick &= cpu < 2
    return quick


def main() -> int:
    steps: list[Callable[[Bench], bool]] = [agreement, sclite, calibration, speed, pages]
    checks = {step.__name__: step for step in steps}
    parser = argparse.ArgumentParser(description="Checks error analysis against its peers.")
    parser.add_argument("elocute", help="a release build of the command")
    parser.add_argument("checks", nargs="*", help=f"some of: {' '.join(checks)} (default: all)")
    arguments = parser.parse_args()
    if unknown := set(arguments.checks) - set(checks):
        parser.error(f"no such check: {', '.join(sorted(unknown))}")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments.elocute, Path(folder))
        missed = [name for name in arguments.checks or checks if not checks[name](bench)]
    print(f"missed: {', '.join(missed)}" if missed else "every target met")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
