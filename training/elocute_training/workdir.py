"""Where the recipe finds its inputs and leaves its results, all under one data folder."""

import os
from pathlib import Path

DATA = Path(os.environ.get("ELOCUTE_DATA", "data")).resolve()
LIBRISPEECH = DATA / "LibriSpeech"
SPEECHOCEAN = DATA / "speechocean762"
COMMON_VOICE = DATA / "CommonVoice2023"
NOISE = DATA / "ESC-10"
KOKORO_VOICES = DATA / "kokoro-voices"
CMUDICT = DATA / "dictionaries" / "cmudict.dict"
AMERICAN_GOLD = DATA / "dictionaries" / "us_gold.json"
BRITISH_GOLD = DATA / "dictionaries" / "gb_gold.json"
BOOK_WORDS = [DATA / "dictionaries" / f"1grams_english{kind}.csv" for kind in ("", "-fiction")]
SCOWL = DATA / "dictionaries" / "scowl"
BOOKS = DATA / "books"
ADDRESSES = DATA / "addresses"
SYNTHETIC = DATA / "synthetic"
RUN = DATA / "run"
TRANSCRIPTS = RUN / "transcripts.json"
LEXICON = RUN / "lexicon.bin"

PROJECT = Path(__file__).resolve().parents[2]


def write(path: Path, content: bytes) -> None:
    """Whole or not at all, so that an interrupted stage can go on."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    partial.write_bytes(content)
    partial.replace(path)
