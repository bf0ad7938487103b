"""Builds the lexicon: python -m elocute_training.lexicon [--sample]"""

import argparse
from pathlib import Path

from .. import workdir
from .curated import read_curated
from .merge import merge
from .packing import pack
from .sounds import Sounds
from .sources import read_cmudict, read_gold

MAX_BYTES = 3_000_000
SAMPLE = workdir.PROJECT / "core" / "src" / "text" / "samples" / "lexicon-v1.bin"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", action="store_true", help="build the tests' small lexicon")
    is_sample = parser.parse_args().sample

    cmudict, curated = read_cmudict(workdir.CMUDICT), read_curated()
    us = read_gold(workdir.AMERICAN_GOLD, british=False)
    entries = merge(cmudict, us, read_gold(workdir.BRITISH_GOLD, british=True), curated)
    if is_sample:
        kept = {*curated, *SAMPLE.with_name("words.txt").read_text(encoding="utf-8").split()}
        entries = {word: entries[word] for word in kept}
    packed = pack(entries, _guesser(cmudict, is_sample))
    if len(packed) > MAX_BYTES:
        raise SystemExit(f"the lexicon takes {len(packed)} bytes, and {MAX_BYTES} is the limit")
    path = SAMPLE if is_sample else workdir.RUN / "lexicon.bin"
    _write(path, packed)
    print(f"{path}: {len(entries)} words, {len(packed)} bytes")


def _guesser(cmudict: dict[str, list[Sounds]], is_sample: bool) -> bytes:
    """Trained once and kept: delete the file to train it again."""
    path = workdir.RUN / ("letter_to_sound_sample.bin" if is_sample else "letter_to_sound.bin")
    if not path.exists():
        # Importing torch takes longer than the rest of the build.
        from .letter_to_sound import Recipe, is_held_out, train

        words = [(word, forms[0]) for word, forms in cmudict.items() if not is_held_out(word)]
        small = Recipe(widths=(24, 32), epochs=4, batch=256)
        _write(path, train(words[::8], small) if is_sample else train(words, Recipe()))
    return path.read_bytes()


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    partial.write_bytes(content)
    partial.replace(path)


if __name__ == "__main__":
    main()
