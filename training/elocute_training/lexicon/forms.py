"""A pronunciation, with the dialects and the contexts in which it is accepted."""

from dataclasses import dataclass
from enum import IntFlag

from .sounds import Sounds


class Dialects(IntFlag):
    US = 1
    GB = 2
    BOTH = 3


class Usage(IntFlag):
    """The bits of core/src/text/usage.rs. A form with none is accepted anywhere."""

    ANYWHERE = 0
    NOUN = 1
    MODIFIER = 2  # Between a determiner and a noun: a close friend.
    ADJECTIVE = 4
    VERB = 8
    PAST = 16
    CAPITALS = 32  # Only when typed in capitals: US.
    WEAK = 64  # Only in running speech.
    BEFORE_TO = 128  # Only before "to": used to.


@dataclass(frozen=True)
class Form:
    sounds: Sounds
    dialects: Dialects
    usage: Usage = Usage.ANYWHERE


type Entries = dict[str, list[Form]]
