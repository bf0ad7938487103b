"""Layers whose three matrix products (output and both gradients) run in int8.

On a CPU with VNNI a step takes a fraction of the time, and the encoder learns under the rounding
that it will meet on a device. Weights and their updates stay in float.
"""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from . import integer_kernels as kernels
from .integer_kernels import Bytes, Floats, Rounded, Sums


def _array(values: Tensor) -> Floats:
    return values.detach().contiguous().numpy()


def _sums(left: Bytes, right: Bytes) -> Sums:
    return torch._int_mm(torch.from_numpy(left), torch.from_numpy(right)).numpy()


def _scaled(sums: Sums, steps: Floats) -> Tensor:
    ones = np.ones(sums.shape[1], np.float32)
    return torch.from_numpy(kernels.restored(sums, steps, ones, 0 * ones))


class _Product:
    """One linear layer in one step. It keeps both factors, rounded, for the gradients."""

    def __init__(self, inputs: Rounded, weight: Tensor, bias: Tensor) -> None:
        self.inputs, self.input_steps = inputs
        self.weight, self.weight_steps = kernels.by_rows(_array(weight))
        self.bias = _array(bias)

    def unscaled(self) -> tuple[Sums, Floats, Floats, Floats]:
        return _sums(self.inputs, self.weight.T), self.input_steps, self.weight_steps, self.bias

    def outputs(self) -> Tensor:
        return torch.from_numpy(kernels.restored(*self.unscaled()))

    def gradients(self, gradient: Floats) -> tuple[tuple[Sums, Floats], Tensor, Tensor]:
        """Of the inputs, still to be scaled; of the weight; and of the bias."""
        # The saved factors' step sizes lie along the summed axis, so the gradient takes them on.
        (across, row_steps), (down, column_steps), totals = kernels.both_ways(
            gradient, self.input_steps, self.weight_steps
        )
        of_weight = _scaled(_sums(down.T, self.inputs), column_steps)
        return (_sums(across, self.weight), row_steps), of_weight, torch.from_numpy(totals)


class _Linear(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, inputs: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
        ctx.product = product = _Product(kernels.by_rows(_array(inputs)), weight, bias)
        return product.outputs()

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, ...]:
        of_inputs, *of_layer = ctx.product.gradients(_array(gradients[0]))
        return _scaled(*of_inputs), *of_layer


class _FeedForward(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, inputs: Tensor, *parameters: Tensor) -> Tensor:
        ctx.first = _Product(kernels.by_rows(_array(inputs)), *parameters[:2])
        hidden, ctx.slopes = kernels.activated(*ctx.first.unscaled())
        ctx.second = second = _Product(hidden, *parameters[2:])
        return second.outputs()

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, ...]:
        (sums, steps), *of_second = ctx.second.gradients(_array(gradients[0]))
        of_inputs, *of_first = ctx.first.gradients(kernels.through_slopes(sums, steps, ctx.slopes))
        return _scaled(*of_inputs), *of_first, *of_second


def _applied(function: Any, inputs: Tensor, *parameters: Tensor) -> Tensor:
    outputs: Tensor = function.apply(inputs.flatten(0, -2), *parameters)
    return outputs.view(*inputs.shape[:-1], -1)


def linear(inputs: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    """Stands in for `torch.nn.functional.linear`."""
    return _applied(_Linear, inputs, weight, bias)


def feed_forward(inputs: Tensor, first: nn.Linear, second: nn.Linear) -> Tensor:
    """Stands in for `second(gelu(first(inputs)))`."""
    return _applied(_FeedForward, inputs, first.weight, first.bias, second.weight, second.bias)
