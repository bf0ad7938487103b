"""The engine's own code, called through `training/bridge`, so that nothing is written twice."""

import ctypes
import functools
import os
import sys

from . import workdir
from .frontend import Samples


@functools.cache
def library() -> ctypes.CDLL:
    name = "libelocute_bridge" + (".dylib" if sys.platform == "darwin" else ".so")
    built = workdir.PROJECT / "target" / "release" / name
    return ctypes.CDLL(os.environ.get("ELOCUTE_BRIDGE", str(built)))


def denoise(samples: Samples, strength: float) -> Samples:
    """The noise filter's output, mixed in at `strength` (0 to 1)."""
    result = samples.copy()
    library().bridge_denoise(
        ctypes.c_void_p(result.ctypes.data), ctypes.c_size_t(len(result)), ctypes.c_float(strength)
    )
    return result
