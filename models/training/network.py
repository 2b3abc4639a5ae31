"""The context model: a sentence's features, read with its neighbours' in both directions."""

from pathlib import Path

import onnx
import torch
from dataset import EMBEDDING_SIZE
from torch import Tensor, nn

PROJECTION_SIZE = 64
WIDTH = 96
OUTPUTS = ("noise", "off-topic", "code", "headline")


class TwoWayReader(nn.Module):
    """Two one-way LSTMs, as packed sequences would lose PyTorch's fast path on a CPU."""

    def __init__(self) -> None:
        super().__init__()
        self.onward = nn.LSTM(WIDTH, WIDTH // 2, batch_first=True)
        self.backward = nn.LSTM(WIDTH, WIDTH // 2, batch_first=True)

    def forward(self, states: Tensor, present: Tensor | None) -> Tensor:
        behind = reverse(self.backward(reverse(states, present))[0], present)
        return torch.cat([self.onward(states)[0], behind], dim=2)


def reverse(states: Tensor, present: Tensor | None) -> Tensor:
    """Reverses each window and leaves its padding at the end."""
    if present is None:
        return states.flip(1)
    count, length = present.shape
    order = (present.sum(1, keepdim=True) - 1 - torch.arange(length)) % length
    flat = (order + length * torch.arange(count)[:, None]).flatten()
    return states.flatten(0, 1).index_select(0, flat).view(states.shape)


def average(states: Tensor, present: Tensor | None) -> Tensor:
    """Tells each sentence what sort of document it is in."""
    if present is None:
        return states.mean(1, keepdim=True)
    return (present / present.sum(1, keepdim=True))[:, None] @ states


class ContextModel(nn.Module):
    mean: Tensor
    scale: Tensor

    def __init__(self, mean: Tensor, scale: Tensor) -> None:
        super().__init__()
        self.register_buffer("mean", mean)
        self.register_buffer("scale", scale)
        self.named = len(mean) - EMBEDDING_SIZE
        self.project = nn.Linear(EMBEDDING_SIZE, PROJECTION_SIZE)
        self.merge = nn.Linear(self.named + PROJECTION_SIZE, WIDTH)
        self.readers = nn.ModuleList([TwoWayReader(), TwoWayReader()])
        self.summarise = nn.Linear(WIDTH, WIDTH)
        self.hidden = nn.Linear(2 * WIDTH, 64)
        self.output = nn.Linear(64, len(OUTPUTS))

    def drop(self, values: Tensor, rate: float) -> Tensor:
        """Drops the same channels all along a window, so that neighbours cannot fill them in."""
        if not self.training:
            return values
        kept = torch.rand(values.shape[0], 1, values.shape[2]) >= rate
        return values * (kept / (1 - rate))

    def forward(self, inputs: Tensor, present: Tensor | None = None) -> Tensor:
        scaled = (inputs - self.mean) * self.scale
        named, embedding = torch.split(scaled, [self.named, EMBEDDING_SIZE], dim=2)
        projected = self.project(self.drop(embedding, 0.35)).relu()
        if self.training:
            # Blinding it to some sentences' meaning keeps it from learning pages by heart.
            projected = projected * (torch.rand(*projected.shape[:2], 1) >= 0.12)
        alone = self.merge(
            torch.cat([self.drop(named, 0.08), self.drop(projected, 0.15)], 2)
        ).relu()
        first = self.readers[0](self.drop(alone, 0.1), present)
        informed = alone + first + self.summarise(average(alone, present))
        second = self.readers[1](self.drop(informed, 0.1), present)
        both = self.drop(torch.cat([informed, second], dim=2), 0.1)
        logits: Tensor = self.output(self.hidden(both).relu())
        return logits


class OneWindow(nn.Module):
    def __init__(self, model: ContextModel) -> None:
        super().__init__()
        self.model = model

    def forward(self, features: Tensor) -> Tensor:
        logits: Tensor = self.model(features.unsqueeze(0)).squeeze(0)
        return logits


def export(model: ContextModel, path: Path) -> None:
    torch.onnx.export(
        OneWindow(model).eval(),
        (torch.zeros(5, len(model.mean)),),
        path,
        input_names=["features"],
        output_names=["logits"],
        dynamic_axes={"features": {0: "sentences"}, "logits": {0: "sentences"}},
        opset_version=17,
        dynamo=False,
    )


def write_contract(path: Path, features: list[str], fingerprint: str) -> None:
    """Records in the model what its inputs were, as contract.ts describes them."""
    model = onnx.load(path)
    onnx.helper.set_model_props(model, {"features": ",".join(features), "fingerprint": fingerprint})
    onnx.save(model, path)
