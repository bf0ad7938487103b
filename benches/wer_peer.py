"""One contestant's process for wer_peers.py: `jiwer FILE`, `werx FILE` or `--measure COMMAND...`"""

import json
import os
import sys


def measure(command: list[str]) -> None:
    silence = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    _, status, usage = os.wait4(
        os.posix_spawnp(command[0], command, os.environ, file_actions=silence), 0
    )
    if status != 0:
        sys.exit(f"{command[0]} failed")
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(usage.ru_utime + usage.ru_stime, peak_bytes / 1e6)


def score(peer: str, path: str) -> None:
    with open(path, encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    sides = [row["text"] for row in rows], [row["prediction"] for row in rows]
    if peer == "jiwer":
        import jiwer

        print(jiwer.process_words(*sides).wer, jiwer.cer(*sides))
    else:
        import werx

        # Its cheapest call: the rate alone, with no alignment, word statistics or CER.
        print(werx.wer(*sides))


if __name__ == "__main__":
    if sys.argv[1] == "--measure":
        measure(sys.argv[2:])
    else:
        score(*sys.argv[1:])
