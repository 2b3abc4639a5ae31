"""Runs both stages on the held-out sites as the product does, calibrates them, and exports them."""

import json
from dataclasses import dataclass

import numpy as np
import torch
from dataset import Batch, Dump, Example, group_by_length
from graphs import Calibration, export
from network import Stage, encode_some
from objective import Objective
from stage import Settings
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

# As in src/scoring/context/outputs.ts.
FEWEST_OFF_TOPIC, LEAST_OFF_TOPIC_SHARE = 3, 0.04
# As in src/scoring/context/stages.ts. Only the second stage can compare topics.
SECOND_WEIGHTS = {"offTopic": 1.0}


@dataclass(frozen=True)
class Unsure:
    """The first stage's log odds for which src/scoring/context/stages.ts turns to the second."""

    noise: tuple[float, float]
    outside: tuple[float, float]
    offTopic: float

    def choose(self, first: dict[str, Tensor], batch: Batch) -> tuple[Tensor, Tensor]:
        """The sentences to encode, and the windows in which to compare topics."""
        noise, outside = first["noise"], first["outside"]
        may_be_outside = (outside > self.outside[0]) & (outside < self.outside[1])
        chosen = torch.where(noise > self.noise[0], noise < self.noise[1], may_be_outside)
        suspects = ((first["offTopic"] > self.offTopic) & batch.present).sum(1)
        enough = (LEAST_OFF_TOPIC_SHARE * batch.present.sum(1)).clamp(min=FEWEST_OFF_TOPIC)
        return chosen & batch.present, suspects >= enough


@torch.no_grad()
def predict(
    stages: list[Stage],
    calibration: Calibration,
    unsure: Unsure,
    dump: Dump,
    examples: list[Example],
) -> tuple[Tensor, Tensor]:
    """The logits before calibration, and which sentences were encoded."""
    logits = torch.zeros(len(dump.words), len(dump.outputs))
    is_encoded = torch.zeros(len(dump.words), dtype=torch.bool)
    for group in group_by_length(examples, np.random.default_rng(0)):
        batch = dump.batch(group)
        first = stages[0].eval()(batch.named, None, batch.present)[0]
        scaled = (first * calibration.slope + calibration.shift).unbind(2)
        choice = unsure.choose(dict(zip(dump.outputs, scaled, strict=True)), batch)
        encoded = encode_some(batch, stages[1].inputs, *choice)
        second = stages[1].eval()(batch.named, encoded, batch.present)[0]
        weights = torch.tensor([SECOND_WEIGHTS.get(name, 0.5) for name in dump.outputs])
        both = torch.lerp(first, second, weights * encoded.is_encoded.amax(1, keepdim=True))
        logits[batch.rows[batch.present]] = both[batch.present]
        is_encoded[batch.rows[batch.present]] = encoded.is_encoded[batch.present][:, 0] > 0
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
    dump, unsure = (
        Dump(settings.path("features")),
        Unsure(**json.loads(settings.path("unsure").read_text())),
    )
    stages = torch.load(settings.path("context") / "stages.pt", weights_only=False)
    objective, held_out = Objective(dump), [each for each in dump.examples if each.held_out]
    rows = torch.cat([torch.arange(each.rows.start, each.rows.stop) for each in held_out])
    line = Calibration(torch.ones(len(dump.outputs)), torch.zeros(len(dump.outputs)))
    # The calibration decides which sentences are unsure, so it is fitted a second time.
    for _ in range(2):
        logits, is_encoded = predict(stages, line, unsure, dump, held_out)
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
