"""Stage: put the encoder, the lexicon and the judge together as the default pack."""

import subprocess
import sys
import tempfile
from pathlib import Path

from . import (
    learners,
    restore,
    train_head,
    train_learners,
    workdir,
)

NAME = "en-2"
OUTPUT = workdir.PROJECT / "model" / f"{NAME}.pack"
_STRANGERS = "fold-0"


def elocute(*arguments: str | Path) -> str:
    """Runs the command, and returns what it prints."""
    command = [sys.executable, "-m", "elocute", *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.decode()


def _pack(onnx: Path, out: Path, *more: str | Path) -> None:
    parts: list[str | Path] = ["--onnx", onnx.with_suffix(".onnx"), "--lexicon", workdir.LEXICON]
    elocute("pack", "--input", "log-mel", "--name", NAME, *parts, "--out", out, *more)


def replace_judge(judge: bytes) -> None:
    with tempfile.TemporaryDirectory() as folder:
        onnx, head, base = (Path(folder, name) for name in ("encoder.onnx", "judge", "base.pack"))
        onnx.write_bytes(restore.section(OUTPUT, b"ONNX"))
        head.write_bytes(judge)
        base.write_bytes(OUTPUT.read_bytes())
        _pack(onnx, OUTPUT, "--model", base, "--head", head)


def main() -> None:
    # The simple maps serve packs made with no corpus. They too are fitted on strangers' speech.
    split = workdir.SPEECHOCEAN / _STRANGERS
    split.mkdir(exist_ok=True)
    paths = [attempt.path for attempt in learners.attempts() if attempt.fold == 0][::3]
    (split / "wav.scp").write_text("".join(f"{path.stem} {path}\n" for path in paths))
    with_maps, corpus = workdir.RUN / "maps.pack", workdir.SPEECHOCEAN
    _pack(train_learners.fold_checkpoint(0), with_maps, "--corpus", corpus, "--split", _STRANGERS)
    graph = train_learners.exported(train_learners.FINAL)
    _pack(graph, OUTPUT, "--model", with_maps, "--head", train_head.OUTPUT)


if __name__ == "__main__":
    main()
