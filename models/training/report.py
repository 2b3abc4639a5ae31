"""Prints how the model does on the held-out sites, which is what thresholds are chosen by."""

from collections import defaultdict

import torch
from dataset import Dump, Window, rows_by_example
from torch import Tensor

THRESHOLDS = (0.5, 0.6, 0.7, 0.8, 0.9)


def print_recipes(dump: Dump, windows: list[Window], scores: Tensor) -> None:
    by_recipe: dict[str, list[Tensor]] = defaultdict(list)
    for (recipe, _), rows in rows_by_example(windows).items():
        kept = (scores[rows, None] < torch.tensor(THRESHOLDS)).float()
        content, noise = (dump.words[rows] * share[rows] for share in (dump.content, dump.noise))
        precision = content @ kept / ((content + noise) @ kept)
        recall, removed = content @ kept / content.sum(), 1 - noise @ kept / noise.sum()
        by_recipe[recipe].append(torch.stack([precision, recall, removed, (recall < 0.9).float()]))

    print("F1, recall, noise removed and damaged documents, by words, at", THRESHOLDS)
    for recipe, examples in by_recipe.items():
        precision, recall, removed, damaged = torch.stack(examples).nanmean(0)
        f1 = 2 * precision * recall / (precision + recall)
        cells = (
            f"{a:.3f} {b:.3f} {c:4.2f} {d:4.2f}"
            for a, b, c, d in zip(f1, recall, removed, damaged, strict=True)
        )
        print(f"{recipe:17}{len(examples):4}", " | ".join(cells))


def print_calibration(scores: Tensor, truth: Tensor, weights: Tensor) -> None:
    print("Mean score and share of noise, by tenths of the score")
    for tenth in range(10):
        inside = weights * ((scores * 10).clamp(max=9).long() == tenth)
        total = inside.sum()
        print(f"{(inside * scores).sum() / total:.3f} {(inside * truth).sum() / total:.3f}")
