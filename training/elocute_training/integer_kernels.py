"""Compiled loops that round to int8 and back. Each does all it can while a row is in the cache."""

import numba
import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.float32]
type Bytes = NDArray[np.int8]
type Sums = NDArray[np.int32]
# Whole numbers, and the step size of each row or column.
type Rounded = tuple[Bytes, Floats]

_LIMIT = np.float32(127)
_TINY = np.float32(1e-30)
# The normal distribution function is within 4e-5 of 0.5 + x P(x²) as far out as this.
_NORMAL_REACH = np.float32(4)
_NORMAL_SERIES = np.array(
    [3.98820697e-01, -6.61091115e-02, 9.61766812e-03, -1.03342321e-03,
     7.82978769e-05, -3.89792198e-06, 1.12877899e-07, -1.42729134e-09],
    np.float32,
)  # fmt: skip
# GELU's slope lies between -0.13 and 1.13.
_SLOPE_STEP = np.float32(1 / 110)


@numba.njit(cache=True, fastmath=True, inline="always")
def _round_row(values: Floats, rounded: Bytes) -> np.float32:
    # Magnitudes order as their bits do, and an integer maximum vectorises.
    bits, largest = values.view(np.int32), np.int32(0)
    for column in range(len(values)):
        largest = max(largest, np.int32(bits[column] & 0x7FFFFFFF))
    step = np.float32(np.int32(largest).view(np.float32) / _LIMIT + _TINY)
    inverse = np.float32(1) / step
    for column in range(len(values)):
        rounded[column] = np.int32(np.rint(values[column] * inverse))
    return step


@numba.njit(cache=True, fastmath=True)
def by_rows(values: Floats) -> Rounded:
    rounded, steps = np.empty(values.shape, np.int8), np.empty(len(values), np.float32)
    for row in range(len(values)):
        steps[row] = _round_row(values[row], rounded[row])
    return rounded, steps


@numba.njit(cache=True, fastmath=True)
def both_ways(
    values: Floats, row_factors: Floats, column_factors: Floats
) -> tuple[Rounded, Rounded, Floats]:
    """`values * column_factors` by rows, `values * row_factors` by columns, and column sums."""
    rows, columns = values.shape
    across, row_steps = np.empty(values.shape, np.int8), np.empty(rows, np.float32)
    scaled, largest = np.empty(columns, np.float32), np.zeros(columns, np.float32)
    totals = np.zeros(columns, np.float32)
    for row in range(rows):
        own, factor = values[row], row_factors[row]
        for column in range(columns):
            scaled[column] = own[column] * column_factors[column]
        for column in range(columns):
            largest[column] = max(largest[column], abs(own[column] * factor))
            totals[column] += own[column]
        row_steps[row] = _round_row(scaled, across[row])
    down, column_steps = np.empty(values.shape, np.int8), largest / _LIMIT + _TINY
    inverse = np.float32(1) / column_steps
    for row in range(rows):
        own, factor = values[row], row_factors[row]
        for column in range(columns):
            down[row, column] = np.int32(np.rint(own[column] * factor * inverse[column]))
    return (across, row_steps), (down, column_steps), totals


@numba.njit(cache=True, fastmath=True)
def restored(sums: Sums, rows: Floats, columns: Floats, bias: Floats) -> Floats:
    """Writes over `sums`."""
    for row in range(len(rows)):
        own, step = sums[row], rows[row]
        for column in range(len(columns)):
            value = np.float32(own[column]) * step * columns[column] + bias[column]
            own[column] = np.float32(value).view(np.int32)
    return sums.view(np.float32)


@numba.njit(cache=True, fastmath=True)
def activated(sums: Sums, rows: Floats, columns: Floats, bias: Floats) -> tuple[Rounded, Bytes]:
    """GELU of the restored sums, rounded by rows, and its slopes for `through_slopes`."""
    rounded, steps = np.empty(sums.shape, np.int8), np.empty(len(rows), np.float32)
    slopes, outputs = np.empty(sums.shape, np.int8), np.empty(len(columns), np.float32)
    for row in range(len(rows)):
        own, own_slopes, step = sums[row], slopes[row], rows[row]
        for column in range(len(columns)):
            value = np.float32(own[column]) * step * columns[column] + bias[column]
            near = min(max(value, -_NORMAL_REACH), _NORMAL_REACH)
            series = derivative = np.float32(0)
            for power in range(len(_NORMAL_SERIES) - 1, -1, -1):
                term = _NORMAL_SERIES[power]
                series = series * (near * near) + term
                derivative = derivative * (near * near) + term * np.float32(2 * power + 1)
            gate = np.float32(0.5) + near * series
            outputs[column] = value * gate
            own_slopes[column] = np.int32(np.rint((gate + near * derivative) / _SLOPE_STEP))
        steps[row] = _round_row(outputs, rounded[row])
    return (rounded, steps), slopes


@numba.njit(cache=True, fastmath=True)
def through_slopes(sums: Sums, rows: Floats, slopes: Bytes) -> Floats:
    """The gradient before the activation, from the sums of that after it. Writes over `sums`."""
    for row in range(len(rows)):
        own, own_slopes, step = sums[row], slopes[row], rows[row] * _SLOPE_STEP
        for column in range(len(own)):
            value = np.float32(own[column]) * step * np.float32(own_slopes[column])
            own[column] = np.float32(value).view(np.int32)
    return sums.view(np.float32)
