"""Reads each corpus of fluent speech in its own layout, and says who is kept out of training."""

import csv
import functools
import json
import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from . import workdir

LIBRISPEECH_SUBSETS = ("train-clean-5", "dev-clean", "dev-other", "test-other")
LIBRISPEECH_DEVELOPMENT = frozenset("1919 2035 2078 3000 5338 5536 6241 6313 6319 7976".split())
_HELD_OUT_PERCENT = 20
# Under this mean log-probability of its tokens, a fifth or more of a transcript's words are wrong.
_SURE_TRANSCRIPT = -0.17
# The other words are held out, to show how the model does on lone words that it has not met.
_TAUGHT_COMMANDS = "bed cat down go happy left no off on right stop up yes".split()
_DIALECTS = {
    "us": "us", "canada": "us", "england": "gb", "wales": "gb", "australia": "gb",
    "newzealand": "gb", "scotland": "any", "ireland": "any",
    "United States English": "us", "Canadian English": "us", "England English": "gb",
    "Australian English": "gb", "New Zealand English": "gb", "Scottish English": "any",
    "Irish English": "any",
}  # fmt: skip


@dataclass(frozen=True)
class Source:
    """A recording as its corpus has it. `dialect` is None when the speaker may not be a native."""

    path: Path
    speaker: str
    text: str
    dialect: str | None
    # The encoder never hears these speakers, so that the scoring head sees honest evidence.
    held_out: bool


def _drawn(speaker: str) -> bool:
    return zlib.crc32(speaker.encode()) % 100 < _HELD_OUT_PERCENT


def table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        if path.suffix == ".csv":
            return list(csv.DictReader(file))
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def _librispeech() -> Iterator[Source]:
    for subset in LIBRISPEECH_SUBSETS:
        # The "other" readers are the ones that a recogniser found hard, and some have an accent.
        dialect = "any" if "clean" in subset else None
        for transcript in sorted((workdir.LIBRISPEECH / subset).rglob("*.trans.txt")):
            for line in transcript.read_text().splitlines():
                name, text = line.split(maxsplit=1)
                path, speaker = transcript.with_name(f"{name}.flac"), name.split("-")[0]
                if speaker not in LIBRISPEECH_DEVELOPMENT:
                    held_out = dialect is not None and _drawn(speaker)
                    yield Source(path, speaker, text.lower(), dialect, held_out)


def _common_voice_1() -> Iterator[Source]:
    """It names no speakers, so everyone of one accent, age and gender counts as one."""
    folder = workdir.DATA / "CommonVoice1"
    for row in (row for path in sorted(folder.glob("cv-valid-*.csv")) for row in table(path)):
        speaker = "-".join(row[column] for column in ("accent", "age", "gender"))
        dialect = _DIALECTS.get(row["accent"])
        if dialect or not row["accent"]:
            held_out = dialect is not None and row["age"] in ("teens", "thirties")
            yield Source(folder / row["filename"], speaker, row["text"], dialect, held_out)


@functools.cache
def _crowd_development() -> tuple[str, ...]:
    return tuple(Path(__file__).with_name("crowd_development.txt").read_text().split())


def is_crowd_development(client_id: str) -> bool:
    return client_id.startswith(_crowd_development())


def _common_voice() -> Iterator[Source]:
    folder = workdir.COMMON_VOICE
    for row in table(folder / "validated.tsv"):
        speaker = row["client_id"][:8]
        dialects = {_DIALECTS.get(accent) for accent in row["accents"].split(",")}
        dialect = next(iter(dialects)) if len(dialects) == 1 else None
        if not is_crowd_development(speaker) and (dialects != {None} or not row["accents"]):
            yield Source(folder / "clips" / row["path"], speaker, row["sentence"], dialect, False)


def _transcribed() -> Iterator[Source]:
    saved = workdir.TRANSCRIPTS
    for name, (text, fit) in json.loads(saved.read_text()).items() if saved.exists() else ():
        # Digits do not say how a number was read.
        if text and fit >= _SURE_TRANSCRIPT and not re.search(r"\d", text):
            yield Source(workdir.COMMON_VOICE / "clips" / name, name, text, None, False)


def _speech_commands() -> Iterator[Source]:
    """Speakers whose id starts with 0 are for development."""
    for folder in sorted((workdir.DATA / "SpeechCommands").glob("[a-z]*/")):
        is_taught = folder.name in _TAUGHT_COMMANDS
        for path in sorted(folder.glob("[1-9a-f]*.wav"), key=lambda path: path.name[::-1])[:600]:
            speaker = path.name.split("_")[0]
            held_out = speaker.startswith("1") or not is_taught
            yield Source(path, speaker, folder.name, None, held_out)


def _arctic() -> Iterator[Source]:
    folder = workdir.DATA / "arctic"
    prompts = dict(re.findall(r'\( (\S+) "(.*)" \)', (folder / "cmuarctic.data").read_text()))
    for path in sorted(folder.glob("*/arctic_*.wav")):
        yield Source(path, path.parent.name, prompts[path.stem[:12]], "us", False)


CORPORA: dict[str, Callable[[], Iterator[Source]]] = {
    "librispeech": _librispeech,
    "common-voice-1": _common_voice_1,
    "common-voice": _common_voice,
    "transcribed": _transcribed,
    "speech-commands": _speech_commands,
    "arctic": _arctic,
}
