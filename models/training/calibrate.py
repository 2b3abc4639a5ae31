"""Runs both stages on the held-out sites as the product does, calibrates them, and exports them."""

import json
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from dataset import Batch, Dump, Example, group_by_length
from graphs import Calibration, export
from network import Stage, encode_some
from objective import Objective
from stage import Settings
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy
from torch.nn.functional import max_pool1d


@dataclass(frozen=True)
class Staging:
    """The settings in models/stages.json, applied as src/scoring/context/stages.ts does."""

    unsure: dict[str, Any]
    neighbours: int
    secondWeights: dict[str, float]
    offTopic: dict[str, float]

    def has_enough(self, is_off_topic: Tensor, words: Tensor, sentences: Tensor | int) -> Tensor:
        """Whether enough sentences of a window, the last axis, seem off-topic."""
        found = (is_off_topic & (words >= self.offTopic["fewestWords"])).sum(-1)
        is_common = found >= self.offTopic["leastShare"] * sentences
        return is_common & (found >= self.offTopic["fewestSentences"])

    def choose(self, first: dict[str, Tensor], words: Tensor, present: Tensor) -> Tensor:
        """For each sentence: whether to encode it, and whether its window compares topics."""
        noise, outside, bounds = first["noise"], first["outside"], self.unsure
        may_be_outside = (outside > bounds["outside"][0]) & (outside < bounds["outside"][1])
        chosen = torch.where(noise > bounds["noise"][0], noise < bounds["noise"][1], may_be_outside)
        suspects = (first["offTopic"] > bounds["offTopic"]) & present
        compares = self.has_enough(suspects, words, present.sum(1))[:, None].expand_as(chosen)
        return torch.stack([chosen | compares, compares]) & present


def read_again(stage: Stage, batch: Batch, choice: Tensor, neighbours: int) -> Tensor:
    """The second stage's logits, from the chosen sentences and their neighbours alone."""
    chosen, compares = choice
    is_near = max_pool1d(chosen[:, None].float(), 2 * neighbours + 1, 1, neighbours)[:, 0] > 0
    is_read = is_near & batch.present
    # The sentences that are read move to the front, in their order.
    order = (~is_read).int().argsort(dim=1, stable=True)
    windows = torch.arange(len(order))[:, None]
    fields = (batch.named, batch.encoded, batch.meaning, batch.rows, is_read)
    part = Batch(*(field[windows, order] for field in fields))
    encoded = encode_some(part, stage.inputs, chosen[windows, order], compares[:, 0])
    logits: Tensor = stage.eval()(part.named, encoded, part.present)[0]
    return logits[windows, order.argsort(dim=1)]


@torch.no_grad()
def predict(
    stages: list[Stage],
    calibration: Calibration,
    staging: Staging,
    dump: Dump,
    examples: list[Example],
) -> tuple[Tensor, Tensor]:
    """The logits before calibration, and which sentences were encoded."""
    logits = torch.zeros(len(dump.words), len(dump.outputs))
    is_encoded = torch.zeros(len(dump.words), dtype=torch.bool)
    weights = torch.tensor([staging.secondWeights.get(name, 0.5) for name in dump.outputs])
    for group in group_by_length(examples, np.random.default_rng(0)):
        batch = dump.batch(group)
        first = stages[0].eval()(batch.named, None, batch.present)[0]
        scaled = (first * calibration.slope + calibration.shift).unbind(2)
        outputs = dict(zip(dump.outputs, scaled, strict=True))
        choice = staging.choose(outputs, dump.words[batch.rows], batch.present)
        second = read_again(stages[1], batch, choice, staging.neighbours)
        both = torch.lerp(first, second, weights * choice[0, ..., None])
        logits[batch.rows[batch.present]] = both[batch.present]
        is_encoded[batch.rows[batch.present]] = choice[0][batch.present]
    return logits, is_encoded


def fit_line(logits: Tensor, truth: Tensor, weights: Tensor) -> tuple[float, float]:
    """Platt scaling by Newton's method."""
    design = torch.stack([logits, torch.ones_like(logits)], dim=1).double()
    line = torch.zeros(2).double()
    for _ in range(25):
        predicted = (design @ line).sigmoid()
        curvature = design.T @ (design * (weights * predicted * (1 - predicted))[:, None])
        line -= torch.linalg.solve(curvature, design.T @ (weights * (predicted - truth)))
    slope, shift = line.tolist()
    loss = cross_entropy(slope * logits + shift, truth, weights, reduction="sum") / weights.sum()
    print(f"Calibration: slope {slope:.3f}, shift {shift:.3f}, held-out loss {loss:.4f}")
    return slope, shift


def main() -> None:
    settings = Settings()
    dump = Dump(settings.path("features"))
    staging = Staging(**json.loads(settings.path("staging").read_text()))
    stages = torch.load(settings.path("context") / "stages.pt", weights_only=False)
    objective, held_out = Objective(dump), [each for each in dump.examples if each.held_out]
    rows = torch.cat([torch.arange(each.rows.start, each.rows.stop) for each in held_out])
    line = Calibration(torch.ones(len(dump.outputs)), torch.zeros(len(dump.outputs)))
    # The calibration decides which sentences are unsure, so it is fitted a second time.
    for _ in range(2):
        logits, is_encoded = predict(stages, line, staging, dump, held_out)
        for name, truth, weights in (
            ("noise", objective.noise, objective.noise_weight),
            ("offTopic", objective.off_topic, objective.off_topic_weight),
            ("outside", objective.outside, objective.outside_weight),
        ):
            i = dump.outputs.index(name)
            line.slope[i], line.shift[i] = fit_line(logits[rows, i], truth[rows], weights[rows])
    output = settings.path("output")
    torch.save((rows, logits[rows] * line.slope + line.shift, is_encoded), output / "held-out.pt")
    export(stages, line, dump, output)


if __name__ == "__main__":
    main()
