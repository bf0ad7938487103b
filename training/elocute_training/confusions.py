"""Which sounds are taken for each other: close in voicing, place or manner, or neighbouring."""

from collections import defaultdict

_PAIRS = """
P-B T-D K-G F-V TH-DH S-Z SH-ZH CH-JH P-T T-K P-K B-D D-G B-G F-TH TH-S S-SH F-S V-DH DH-Z Z-ZH V-Z
M-N N-NG M-NG P-F B-V T-TH D-DH T-S D-Z T-CH D-JH SH-CH ZH-JH Z-JH S-CH B-M D-N G-NG L-R L-N V-W R-W
L-W L-D Y-JH Y-W Y-L F-HH K-HH SH-HH B-W
IY-IH IH-EH EH-AE EH-EY IY-EY IH-EY AE-AH AE-AA AH-AA AA-AO AO-OW AH-UH UH-UW UW-OW UH-OW AH-ER
EH-AH IH-AH AH-AO AH-OW EY-AY AY-AA AY-AE AW-OW AW-AA AW-AO OY-AO OY-AY OY-OW ER-AO ER-EH ER-UH
"""


def _neighbours() -> dict[str, list[str]]:
    result = defaultdict(list)
    for pair in _PAIRS.split():
        one, other = pair.split("-")
        result[one].append(other)
        result[other].append(one)
    return dict(result)


NEIGHBOURS = _neighbours()
# What learners most often say in a sound's place. The experts let many of these pass.
LEARNERS_SAY = {
    "TH": ["S", "S", "F", "T"], "DH": ["Z", "D"], "V": ["W", "B", "F"], "W": ["V"], "L": ["R", "N"],
    "R": ["L", "W"], "N": ["L", "M"], "NG": ["N"], "Z": ["S"], "SH": ["S"], "IH": ["IY"],
    "IY": ["IH"], "AE": ["EH"], "EH": ["AE"],
}  # fmt: skip
