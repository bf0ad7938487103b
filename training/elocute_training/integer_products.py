"""A linear layer whose three matrix products (output and both gradients) run in int8.

On a CPU with VNNI that halves the time of a step, and the encoder learns under the rounding that it
will meet on a device. Weights and their updates stay in float.
"""

from typing import Any

import numba
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

type Floats = NDArray[np.float32]
type Bytes = NDArray[np.int8]

_LIMIT = np.float32(127)
_TINY = np.float32(1e-30)


@numba.njit(cache=True, fastmath=True)
def _by_rows(values: Floats, column_factors: Floats) -> tuple[Bytes, Floats]:
    """Rounds `values * column_factors`, with one step size for each row."""
    rounded, steps = np.empty(values.shape, np.int8), np.empty(len(values), np.float32)
    scaled = np.empty(values.shape[1], np.float32)
    bits = scaled.view(np.int32)
    for row in range(len(values)):
        for column in range(len(scaled)):
            scaled[column] = values[row, column] * column_factors[column]
        # Magnitudes order as their bits do, and an integer maximum vectorises.
        largest = np.int32(0)
        for column in range(len(scaled)):
            largest = max(largest, np.int32(bits[column] & 0x7FFFFFFF))
        steps[row] = np.int32(largest).view(np.float32) / _LIMIT + _TINY
        inverse = np.float32(1) / steps[row]
        for column in range(len(scaled)):
            rounded[row, column] = np.int32(np.rint(scaled[column] * inverse))
    return rounded, steps


@numba.njit(cache=True, fastmath=True)
def _by_columns(values: Floats, row_factors: Floats) -> tuple[Bytes, Floats]:
    """Rounds `values * row_factors`, with one step size for each column."""
    rounded, largest = np.empty(values.shape, np.int8), np.zeros(values.shape[1], np.float32)
    for row in range(len(values)):
        factor = row_factors[row]
        for column in range(len(largest)):
            largest[column] = max(largest[column], abs(values[row, column] * factor))
    steps = largest / _LIMIT + _TINY
    inverse = np.float32(1) / steps
    for row in range(len(values)):
        factor = row_factors[row]
        for column in range(len(largest)):
            rounded[row, column] = np.int32(np.rint(values[row, column] * factor * inverse[column]))
    return rounded, steps


@numba.njit(cache=True, fastmath=True)
def _restore(sums: NDArray[np.int32], rows: Floats, columns: Floats, bias: Floats) -> Floats:
    result = np.empty(sums.shape, np.float32)
    for row in range(len(rows)):
        step = rows[row]
        for column in range(len(columns)):
            result[row, column] = (
                np.float32(sums[row, column]) * step * columns[column] + bias[column]
            )
    return result


def _ones(count: int) -> Floats:
    return np.ones(count, np.float32)


def _product(
    left: Bytes, right: Bytes, rows: Floats, columns: Floats | None = None, bias: Any = None
) -> Tensor:
    sums = torch._int_mm(torch.from_numpy(left), torch.from_numpy(right)).numpy()
    ones = _ones(sums.shape[1])
    scales = ones if columns is None else columns
    return torch.from_numpy(_restore(sums, rows, scales, 0 * ones if bias is None else bias))


class _Linear(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, inputs: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
        ones = _ones(weight.shape[1])
        ctx.inputs, ctx.input_steps = _by_rows(inputs.detach().contiguous().numpy(), ones)
        ctx.weight, ctx.weight_steps = _by_rows(weight.detach().numpy(), ones)
        return _product(
            ctx.inputs, ctx.weight.T, ctx.input_steps, ctx.weight_steps, bias.detach().numpy()
        )

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        gradient = gradients[0].contiguous()
        # The saved factors' step sizes lie along the summed axis, so the gradient takes them on.
        by_rows, row_steps = _by_rows(gradient.numpy(), ctx.weight_steps)
        by_columns, column_steps = _by_columns(gradient.numpy(), ctx.input_steps)
        return (
            _product(by_rows, ctx.weight, row_steps),
            _product(by_columns.T, ctx.inputs, column_steps),
            gradient.sum(0),
        )


def linear(inputs: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    """Stands in for `torch.nn.functional.linear`."""
    outputs: Tensor = _Linear.apply(inputs.flatten(0, -2), weight, bias)  # type: ignore[no-untyped-call]
    return outputs.view(*inputs.shape[:-1], -1)
