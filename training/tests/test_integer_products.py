"""The int8 layers against PyTorch's float ones."""

import pytest
import torch
from torch import nn
from torch.nn import functional

from elocute_training import integer_products


def results(function, inputs, layers, gradient):
    outputs = function(inputs, *layers)
    parameters = [parameter for layer in layers for parameter in layer.parameters()]
    return [outputs, *torch.autograd.grad(outputs, [inputs, *parameters], gradient)]


@pytest.mark.parametrize("spread", [0.3, 3, 30])
@pytest.mark.parametrize(
    ("sizes", "rounded", "exact"),
    [
        (
            [(64, 40)],
            lambda x, layer: integer_products.linear(x, layer.weight, layer.bias),
            lambda x, layer: layer(x),
        ),
        (
            [(64, 200), (200, 40)],
            integer_products.feed_forward,
            lambda x, first, second: second(functional.gelu(first(x))),
        ),
    ],
    ids=["linear", "feed forward"],
)
def test_outputs_and_gradients_are_close_to_float(sizes, rounded, exact, spread):
    torch.manual_seed(0)
    layers = [nn.Linear(*size) for size in sizes]
    inputs = (spread * torch.randn(3, 50, 64) * torch.rand(3, 50, 1)).requires_grad_()
    gradient = torch.randn(3, 50, 40)
    ours, theirs = (results(f, inputs, layers, gradient) for f in (rounded, exact))
    for own, wanted in zip(ours, theirs, strict=True):
        assert (own - wanted).norm() < 0.04 * wanted.norm()
