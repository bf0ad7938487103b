"""The engine's own code, called through `training/bridge`, so that nothing is written twice."""

import ctypes
import functools
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import workdir
from .frontend import Samples
from .phones import OUTPUTS

STATES = 7

type Numbers = NDArray[np.float32]


class EngineError(Exception):
    """The engine refused its input."""


class _Span(ctypes.Structure):
    _fields_ = (("start", ctypes.c_void_p), ("count", ctypes.c_size_t))


_Reply = ctypes.CFUNCTYPE(None, ctypes.c_bool, _Span, _Span)


@functools.cache
def _library() -> ctypes.CDLL:
    name = "libelocute_bridge" + (".dylib" if sys.platform == "darwin" else ".so")
    built = workdir.PROJECT / "target" / "release" / name
    return ctypes.CDLL(os.environ.get("ELOCUTE_BRIDGE", str(built)))


def _call(name: str, *arguments: object) -> tuple[str, Numbers]:
    """Passes bytes and arrays as spans, and returns the reply's text and numbers."""
    replies = []

    def receive(worked: bool, text: _Span, numbers: _Span) -> None:
        values = np.frombuffer(ctypes.string_at(numbers.start, 4 * numbers.count), np.float32)
        replies.append((worked, ctypes.string_at(text.start, text.count).decode(), values))

    def flat(argument: object) -> object:
        if isinstance(argument, bytes):
            return np.frombuffer(argument, np.uint8)
        is_array = isinstance(argument, np.ndarray)
        return np.ascontiguousarray(argument, np.float32) if is_array else argument

    kept = [flat(argument) for argument in arguments]
    spans = [_Span(a.ctypes.data, a.size) if isinstance(a, np.ndarray) else a for a in kept]
    getattr(_library(), name)(*spans, _Reply(receive))
    worked, text, numbers = replies[0]
    if not worked:
        raise EngineError(text)
    return text, numbers


def denoise(samples: Samples, strength: float) -> Samples:
    """The noise filter's output, mixed in at `strength` (0 to 1)."""
    return _call("bridge_filter", samples, ctypes.c_float(strength))[1]


class Engine:
    def __init__(self, onnx: Path) -> None:
        self._handle = ctypes.c_void_p()
        lexicon = (workdir.RUN / "lexicon.bin").read_bytes()
        _call("bridge_open", onnx.read_bytes(), lexicon, ctypes.byref(self._handle))

    def listen(self, samples: Samples) -> Numbers:
        """`[frames, OUTPUTS + STATES]`, through the engine's windows, filter and levelling."""
        return _call("bridge_listen", self._handle, samples)[1].reshape(-1, OUTPUTS + STATES)

    def describe(
        self, evidence: Numbers, words: Sequence[str], forms: Sequence[str | None]
    ) -> tuple[dict[str, Any], Numbers]:
        """The aligned words and phrases, and the features of every spoken sound in turn."""
        request = json.dumps([" ".join(words), forms]).encode()
        log_probs, states = np.split(evidence, [OUTPUTS], axis=1)
        outline, features = _call("bridge_describe", self._handle, request, log_probs, states)
        return json.loads(outline), features
