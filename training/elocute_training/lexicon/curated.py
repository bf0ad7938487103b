"""Reads curated.txt, whose entries replace the dictionaries' own."""

from pathlib import Path

from .forms import Dialects, Entries, Form, Usage

CURATED = Path(__file__).with_name("curated.txt")


def read_curated() -> Entries:
    entries = {}
    for line in CURATED.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            words, forms = line.split(maxsplit=1)
            for word in words.split(","):
                entries[word] = [_form(form.split()) for form in forms.split("|")]
    return entries


def _form(fields: list[str]) -> Form:
    """Sounds are in capitals, and labels in lower case."""
    dialects, usage = Dialects.BOTH, Usage.ANYWHERE
    for label in (field.upper() for field in fields if field.islower()):
        if label in Dialects.__members__:
            dialects = Dialects[label]
        else:
            usage |= Usage[label]
    return Form(tuple(field for field in fields if not field.islower()), dialects, usage)
