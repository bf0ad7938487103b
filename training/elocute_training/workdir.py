"""Where the recipe finds its inputs and leaves its results, all under one data folder."""

import os
from pathlib import Path

DATA = Path(os.environ.get("ELOCUTE_DATA", "data")).resolve()
LIBRISPEECH = DATA / "LibriSpeech"
SPEECHOCEAN = DATA / "speechocean762"
NOISE = DATA / "ESC-10"
CMUDICT = DATA / "dictionaries" / "cmudict.dict"
AMERICAN_GOLD = DATA / "dictionaries" / "us_gold.json"
BRITISH_GOLD = DATA / "dictionaries" / "gb_gold.json"
WORD_COUNTS = DATA / "dictionaries" / "frequency_dictionary_en_82_765.txt"
SYNTHETIC = DATA / "synthetic"
RUN = DATA / "run"

PROJECT = Path(__file__).resolve().parents[2]
