"""Shares a loop out among forked processes, which inherit its data and need no copy sent."""

import multiprocessing
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Any

import torch

WORKERS = int(os.environ.get("ELOCUTE_WORKERS", "1"))
if WORKERS > 1:
    # OpenMP's threads do not survive a fork.
    torch.set_num_threads(1)

_CONTEXT = multiprocessing.get_context("fork")
Lock = _CONTEXT.Lock

_inherited: dict[str, Callable[[int], Any]] = {}


def _call(index: int) -> Any:
    return _inherited["job"](index)


def each[Item, Result](job: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """Jobs start in order. Of what they change, only shared memory is seen by the others."""
    if WORKERS == 1:
        return list(map(job, items))
    _inherited["job"] = lambda index: job(items[index])
    try:
        with ProcessPoolExecutor(WORKERS, _CONTEXT) as pool:
            return list(pool.map(_call, range(len(items)), chunksize=1 + len(items) // 1000))
    finally:
        _inherited.clear()
