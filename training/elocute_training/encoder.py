"""Whisper's encoder, run on a clip's own length, with a CTC layer and two for experts' scores."""

from typing import NamedTuple

import huggingface_hub
import safetensors.torch
import torch
from torch import Tensor, nn
from torch.nn import functional

from . import integer_products
from .frontend import BANDS
from .phones import OUTPUTS, PHONES

WIDTH = 512
HEADS = 8
LAYERS = 6
FROZEN_LAYERS = 2
POSITIONS = 1500
# What the quality head says of each frame, without the text: whether a vowel has its word's main
# stress, then the experts' scores.
QUALITIES = ("stress", "sound", "word", "accuracy", "fluency", "prosodic", "total")
# Without it, PyTorch's integer product is far slower than the float one.
_HAS_VNNI = bool(torch.cpu.get_capabilities().get("avx512_vnni"))
_HAS_BF16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))


class Outputs(NamedTuple):
    """For every 20 ms of every clip."""

    # What was said, however an expert would rate it.
    log_probs: Tensor
    qualities: Tensor
    # Log-probabilities over the sounds alone: the experts' score if the text has that sound here.
    ratings: Tensor


class Linear(nn.Linear):
    def forward(self, input: Tensor) -> Tensor:
        product = integer_products.linear if self.training and _HAS_VNNI else functional.linear
        return product(input, self.weight, self.bias)


class Attention(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.q_proj = Linear(WIDTH, WIDTH)
        self.k_proj = Linear(WIDTH, WIDTH)
        self.v_proj = Linear(WIDTH, WIDTH)
        self.out_proj = Linear(WIDTH, WIDTH)
        # Whisper has none here: it would cancel in the softmax.
        nn.init.zeros_(self.k_proj.bias).requires_grad_(False)

    def forward(self, states: Tensor) -> Tensor:
        query, key, value = (
            projection(states).unflatten(-1, (HEADS, -1)).transpose(1, 2)
            for projection in (self.q_proj, self.k_proj, self.v_proj)
        )
        if self.training and _HAS_BF16:
            # On a CPU this takes half the time of PyTorch's fused attention.
            query, key, value = (part.bfloat16() for part in (query, key, value))
            weights = (query * query.shape[-1] ** -0.5 @ key.transpose(2, 3)).softmax(-1)
            mixed = (weights @ value).float()
        else:
            mixed = functional.scaled_dot_product_attention(query, key, value)
        result: Tensor = self.out_proj(mixed.transpose(1, 2).flatten(2))
        return result


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.self_attn_layer_norm = nn.LayerNorm(WIDTH)
        self.self_attn = Attention()
        self.final_layer_norm = nn.LayerNorm(WIDTH)
        self.fc1 = nn.Linear(WIDTH, 4 * WIDTH)
        self.fc2 = nn.Linear(4 * WIDTH, WIDTH)

    def forward(self, states: Tensor) -> Tensor:
        states = states + self.self_attn(self.self_attn_layer_norm(states))
        normalised = self.final_layer_norm(states)
        if self.training and _HAS_VNNI:
            return states + integer_products.feed_forward(normalised, self.fc1, self.fc2)
        states = states + self.fc2(functional.gelu(self.fc1(normalised)))
        return states


class Encoder(nn.Module):
    """Names follow Whisper's checkpoint."""

    def __init__(self) -> None:
        super().__init__()
        self.conv1 = nn.Conv1d(BANDS, WIDTH, 3, padding=1)
        self.conv2 = nn.Conv1d(WIDTH, WIDTH, 3, stride=2, padding=1)
        self.embed_positions = nn.Embedding(POSITIONS, WIDTH)
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        self.layer_norm = nn.LayerNorm(WIDTH)
        self.sounds = nn.Linear(WIDTH, OUTPUTS)
        self.qualities = nn.Linear(WIDTH, len(QUALITIES))
        self.ratings = nn.Linear(WIDTH, len(PHONES))
        for frozen in (self.conv1, self.conv2, self.embed_positions, self.layers[:FROZEN_LAYERS]):
            frozen.requires_grad_(False)

    def states(self, features: Tensor) -> Tensor:
        """`[clips, frames / 2, WIDTH]` for log-mel `[clips, bands, frames]`."""
        with torch.autocast("cpu", enabled=self.training and _HAS_BF16):
            states = self.conv2(functional.gelu(self.conv1(features)))
        states = functional.gelu(states.float()).transpose(1, 2).contiguous()
        states = states + self.embed_positions.weight[: states.shape[1]]
        for layer in self.layers:
            states = layer(states)
        normalised: Tensor = self.layer_norm(states)
        return normalised

    def forward(self, features: Tensor) -> Outputs:
        states = self.states(features)
        sounds, ratings = self.sounds(states), self.ratings(states)
        return Outputs(sounds.log_softmax(-1), self.qualities(states), ratings.log_softmax(-1))


def pretrained() -> Encoder:
    path = huggingface_hub.hf_hub_download("openai/whisper-base.en", "model.safetensors")
    prefix = "model.encoder."
    weights = {
        name.removeprefix(prefix): tensor
        for name, tensor in safetensors.torch.load_file(path).items()
        if name.startswith(prefix)
    }
    encoder = Encoder()
    nn.init.zeros_(encoder.qualities.weight)
    encoder.load_state_dict(encoder.state_dict() | weights)
    return encoder
