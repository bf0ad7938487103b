"""The words that a listener would take another for: the commonest in books, and their endings."""

import csv
import functools
from collections import Counter, defaultdict
from collections.abc import Container, Iterator

from . import corpora, learners, workdir
from .lexicon.sources import WORD

# Books' commonest words lack much that is said, such as *don't*, *pickle* and *kite*.
_LEAST_TIMES_READ = 3
# An inflection that no list has counts as this share of its stem.
_INFLECTED_SHARE = 0.02


@functools.cache
def frequencies() -> dict[str, float]:
    """Each word's share of running text in books, the commonest first."""
    shares: dict[str, float] = defaultdict(float)
    for path in workdir.BOOK_WORDS:
        with path.open(encoding="utf-8", newline="") as file:
            counts = {row["ngram"]: int(row["freq"]) for row in csv.DictReader(file)}
        total = sum(counts.values()) * len(workdir.BOOK_WORDS)
        # Capitals mark names.
        for word in filter(WORD.fullmatch, counts):
            shares[word] += counts[word] / total
    return dict(sorted(shares.items(), key=lambda item: -item[1]))


def _inflections(stem: str) -> Iterator[str]:
    yield from (stem + ending for ending in ("s", "es", "ed", "ing"))
    yield from (stem + stem[-1] + ending for ending in ("ed", "ing"))
    if stem.endswith("e"):
        yield from (stem + "d", stem[:-1] + "ing")
    if stem.endswith("y"):
        yield from (stem[:-1] + "ies", stem[:-1] + "ied")


def ranked(listed: Container[str], ordinary: Container[str]) -> list[str]:
    """The commonest first. `listed` has all that can be pronounced, and `ordinary` has no names."""
    # A recogniser's texts favour the words that it knows.
    written = (sources for name, sources in corpora.CORPORA.items() if name != "transcribed")
    texts = {source.text for sources in written for source in sources() if not source.held_out}
    texts |= {attempt.scores["text"] for attempt in learners.attempts()}
    read = Counter(word for text in texts for word in WORD.findall(text.lower()))
    shares = {"i": frequencies()["a"]} | frequencies()
    for word, count in read.items():
        is_contraction = "'" in word and (not word.endswith("'s") or count > 20)
        if count >= _LEAST_TIMES_READ and (word in ordinary or is_contraction):
            shares.setdefault(word, count / read.total() / 4)
    stems = [(stem, share) for stem, share in shares.items() if len(stem) > 2 and stem in ordinary]
    for stem, share in stems:
        for word in _inflections(stem):
            shares.setdefault(word, min(share, 1e-4) * _INFLECTED_SHARE)
    words = (word for word in shares if word in listed and (len(word) > 1 or word in "ai"))
    return sorted(words, key=lambda word: (-shares[word], word))
