"""The context model: a sentence's features, read with its neighbours' and with its whole page."""

from dataclasses import dataclass
from pathlib import Path

import onnx
import torch
from dataset import EMBEDDING_SIZE, TOPIC_SIZE
from torch import Tensor, nn

PROJECTION_SIZE = 64
TERM_SIZE = 16
WIDTH = 96
ROLES = ("title", "byline", "caption", "reference", "comment", "noise")
# src/scoring/context/verdicts.ts reads them in this order. The roles are those of what is no body.
OUTPUTS = ("noise", "outside", "off-topic", "code", "headline", *(f"is {role}" for role in ROLES))


@dataclass(frozen=True)
class Inputs:
    """How to read the product's features. A scale of 0 hides one."""

    names: list[str]
    markup_names: list[str]
    mean: Tensor
    scale: Tensor
    embedding_mean: Tensor
    embedding_scale: Tensor
    # The row of each hashed tag or class word, which is 0 for those that few sites use.
    term_rows: Tensor

    def columns(self, prefix: str) -> slice:
        found = [i for i, name in enumerate(self.names) if name.startswith(prefix)]
        return slice(found[0], found[-1] + 1)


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


def pool(states: Tensor, weights: Tensor) -> Tensor:
    return (weights / (weights.sum(1, keepdim=True) + 0.1)).transpose(1, 2) @ states


def relate_to_body(mass: Tensor, directions: Tensor) -> Tensor:
    """How far each sentence is from the rest of the body, in place and in meaning."""
    total = mass.sum(1, keepdim=True)
    before = mass.cumsum(1) - mass
    after = (total - before - mass).relu()
    topic = mass.transpose(1, 2) @ directions
    # A direction has unit length, so taking its own mass away leaves the sentence out.
    fit = 4 * (directions @ topic.transpose(1, 2) - mass) / (total - mass + 1)
    shares = [(before + 1).log() / 3, (after + 1).log() / 3, 2 * before / (total + 1)]
    return torch.cat([*shares, fit, fit - pool(fit, mass)], dim=2)


def both(first: Tensor, second: Tensor) -> Tensor:
    """The log odds that two things hold, from those of each."""
    return -torch.stack([-first, -second + 0 * first, -first - second]).logsumexp(0)


class ContextModel(nn.Module):
    def __init__(self, inputs: Inputs) -> None:
        super().__init__()
        self.inputs = inputs
        self.is_markup = torch.tensor([name in inputs.markup_names for name in inputs.names])
        self.project = nn.Linear(EMBEDDING_SIZE, PROJECTION_SIZE)
        self.terms = nn.Embedding(int(inputs.term_rows.max()) + 1, TERM_SIZE, padding_idx=0)
        self.terms.weight.data *= 0.1
        self.merge = nn.Linear(len(inputs.names) + PROJECTION_SIZE + 2 * TERM_SIZE, WIDTH)
        self.readers = nn.ModuleList([TwoWayReader(), TwoWayReader()])
        self.norms = nn.ModuleList([nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)])
        self.guess_body = nn.Linear(WIDTH, 1)
        self.place = nn.Linear(6, WIDTH)
        self.summarise = nn.Linear(2 * WIDTH, WIDTH)
        self.hidden = nn.Linear(2 * WIDTH, WIDTH)
        self.output = nn.Linear(WIDTH, len(OUTPUTS))
        self.judge_whole = nn.Sequential(nn.Linear(2 * WIDTH, 32), nn.ReLU(), nn.Linear(32, 1))

    def drop(self, values: Tensor, rate: float) -> Tensor:
        """Drops the same channels all along a window, so that neighbours cannot fill them in."""
        if not self.training:
            return values
        kept = torch.rand(values.shape[0], 1, values.shape[2]) >= rate
        return values * (kept / (1 - rate))

    def blind(self, values: Tensor, rate: float, by_sentence: bool = False) -> Tensor:
        """Hides all of an input in some windows or sentences, so that none is relied on alone."""
        if not self.training:
            return values
        return values * (torch.rand(len(values), values.shape[1] if by_sentence else 1, 1) >= rate)

    def read_terms(self, named: Tensor, prefix: str) -> Tensor:
        rows = self.inputs.term_rows[named[..., self.inputs.columns(prefix)].long()]
        if not self.training:
            summed: Tensor = self.terms(rows).sum(2)
            return summed
        # The same sum, several times faster, with some terms unknown all along a window.
        is_known = torch.rand(len(rows), self.terms.num_embeddings) >= 0.15
        flat = (rows * is_known.gather(1, rows.flatten(1)).view(rows.shape)).flatten(0, 1)
        ends = (flat > 0).sum(1).cumsum(0)
        bags = nn.functional.embedding_bag(
            flat[flat > 0], self.terms.weight, ends - (flat > 0).sum(1), mode="sum"
        )
        return self.blind(bags.view(*rows.shape[:2], -1), 0.15)

    def read_alone(self, named: Tensor, embedding: Tensor) -> Tensor:
        inputs = self.inputs
        if self.training:
            named = named * ~(self.is_markup & (torch.rand(len(named), 1, 1) < 0.25))
        meaning = self.drop((embedding - inputs.embedding_mean) * inputs.embedding_scale, 0.3)
        # As in a language that the encoder reads badly, where the layout must decide.
        meaning = self.blind(meaning, 0.08)
        parts = [
            self.drop((named - inputs.mean) * inputs.scale, 0.06),
            self.blind(self.drop(self.project(meaning).relu(), 0.1), 0.1, by_sentence=True),
            self.read_terms(named, "nearTerm"),
            self.read_terms(named, "farTerm"),
        ]
        merged: Tensor = self.merge(torch.cat(parts, 2)).relu()
        return merged

    def forward(
        self, named: Tensor, embeddings: Tensor, present: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Gives `OUTPUTS`, the first guess at the body, and whether the window holds any noise."""
        directions, embedding = torch.split(embeddings, [TOPIC_SIZE, EMBEDDING_SIZE], dim=2)
        alone = self.read_alone(named, embedding)
        real = torch.ones_like(alone[..., :1]) if present is None else present[..., None].float()
        near = self.norms[0](alone + self.readers[0](self.drop(alone, 0.1), present))

        body = self.guess_body(near)
        words = (2 * named[..., self.inputs.names.index("words"), None]).exp() - 1
        likely = body.detach().sigmoid()
        mass = likely * real * words.clamp(max=30) / 20
        place = self.place(torch.cat([likely, relate_to_body(mass, directions)], dim=2))
        whole = self.summarise(torch.cat([pool(near, real), pool(near, mass)], dim=2))
        informed = self.norms[1](near + place + whole)
        far = self.readers[1](self.drop(informed, 0.1), present)
        hidden = self.hidden(self.drop(torch.cat([informed, far], dim=2), 0.1)).relu()

        extremes = (hidden * real).max(1, keepdim=True).values
        scraped = self.judge_whole(torch.cat([pool(hidden, real), extremes], dim=2))
        noise, others = self.output(hidden).split([1, len(OUTPUTS) - 1], dim=2)
        logits = torch.cat([both(noise, scraped), others], dim=2)
        return logits, body[..., 0], scraped[:, 0, 0]


class Committee(nn.Module):
    """The mean of models that differ by their seed, and so seldom share a false alarm."""

    def __init__(self, members: list[ContextModel]) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)
        self.feature_count = len(members[0].inputs.names)
        # Platt scaling of the first two outputs.
        self.slope = torch.ones(len(OUTPUTS))
        self.shift = torch.zeros(len(OUTPUTS))

    def judge(self, named: Tensor, embeddings: Tensor, present: Tensor | None = None) -> Tensor:
        logits = torch.stack([member(named, embeddings, present)[0] for member in self.members])
        return logits.mean(0) * self.slope + self.shift

    def forward(self, features: Tensor) -> Tensor:
        """Reads one window, as the product gives it."""
        sizes = [self.feature_count, TOPIC_SIZE + EMBEDDING_SIZE]
        return self.judge(*torch.split(features.unsqueeze(0), sizes, dim=2)).squeeze(0)


def export(model: Committee, path: Path) -> None:
    torch.onnx.export(
        model.eval(),
        (torch.zeros(5, model.feature_count + TOPIC_SIZE + EMBEDDING_SIZE),),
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
