"""The layers of a BERT of any size, stored under the names that the stock model uses."""

from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn.functional import gelu, normalize, scaled_dot_product_attention

WIDTH, HEAD_WIDTH = 384, 32
EPSILON = 1e-12
LAYER_PARTS = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "mix": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "expand": "intermediate.dense",
    "contract": "output.dense",
    "output_norm": "output.LayerNorm",
}


class Layer(nn.Module):
    def __init__(self, heads: int, inner_width: int) -> None:
        super().__init__()
        self.query, self.key, self.value = (nn.Linear(WIDTH, heads * HEAD_WIDTH) for _ in range(3))
        self.mix = nn.Linear(heads * HEAD_WIDTH, WIDTH)
        self.expand, self.contract = nn.Linear(WIDTH, inner_width), nn.Linear(inner_width, WIDTH)
        self.attention_norm, self.output_norm = (nn.LayerNorm(WIDTH, EPSILON) for _ in range(2))

    def forward(self, states: Tensor) -> Tensor:
        query, key, value = (
            each(states).unflatten(2, (-1, HEAD_WIDTH)).transpose(1, 2)
            for each in (self.query, self.key, self.value)
        )
        heads = scaled_dot_product_attention(query, key, value).transpose(1, 2).flatten(2)
        states = self.attention_norm(states + self.mix(heads))
        output: Tensor = self.output_norm(states + self.contract(gelu(self.expand(states))))
        return output


class Bert(nn.Module):
    """Reads the word vectors of sentences of one length, and gives their embeddings."""

    def __init__(self, layers: int, heads: int, inner_width: int) -> None:
        super().__init__()
        self.positions, self.types = nn.Embedding(512, WIDTH), nn.Embedding(2, WIDTH)
        self.input_norm = nn.LayerNorm(WIDTH, EPSILON)
        self.layers = nn.Sequential(*(Layer(heads, inner_width) for _ in range(layers)))

    def forward(self, words: Tensor) -> Tensor:
        places = self.positions.weight[: words.shape[1]] + self.types.weight[0]
        return normalize(self.layers(self.input_norm(words + places)).float().sum(1))

    def stock_tensors(self) -> dict[str, Tensor]:
        parts = {
            "embeddings.position_embeddings": self.positions,
            "embeddings.token_type_embeddings": self.types,
            "embeddings.LayerNorm": self.input_norm,
        }
        for i, layer in enumerate(self.layers):
            for own, stock in LAYER_PARTS.items():
                parts[f"encoder.layer.{i}.{stock}"] = layer.get_submodule(own)
        return {
            f"{name}.{kind}": values
            for name, part in parts.items()
            for kind, values in part.state_dict().items()
        }

    def load(self, path: Path) -> None:
        """Of a larger model, it takes the first layers, heads and inner units."""
        stored = load_file(path)
        with torch.no_grad():
            for name, values in self.stock_tensors().items():
                values.copy_(stored[name][tuple(slice(size) for size in values.shape)])

    def save(self, path: Path) -> None:
        save_file(self.stock_tensors(), path)
