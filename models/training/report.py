"""Prints how the model does on the held-out sites, which is what thresholds are chosen by."""

from collections import defaultdict

import torch
from dataset import Dump, Example
from network import ROLES
from objective import KEPT, NOISE, Objective
from torch import Tensor

THRESHOLDS = torch.tensor([0.5, 0.7, 0.75, 0.9])
BODY_THRESHOLDS = torch.tensor([0.4, 0.5, 0.6, 0.7])
WORST_ERRORS = 50


def groups_of(example: Example) -> list[str]:
    if example.type == "written":
        return [example.recipe] + [f"authored: {example.set}"] * (example.recipe == "authored")
    if example.recipe not in ("text", "html"):
        return [example.recipe]
    if example.type != "article":
        return [f"pages: {example.type}"]
    language = example.lang if example.lang in ("en", "de") else "other"
    return [f"{example.recipe}: articles, {name}" for name in (language, example.set, "all")]


def print_measures(dump: Dump, examples: list[Example], logits: Tensor) -> None:
    content, noise = dump.words * dump.share(*KEPT), dump.words * dump.share(*NOISE)
    body = dump.words * dump.share("content")
    judged = content + noise + dump.words * dump.share("doubtful")
    by_group: dict[str, list[Tensor]] = defaultdict(list)
    for example in examples:
        rows = example.rows
        kept = (logits[rows, :1].sigmoid() < THRESHOLDS).float()
        recall = content[rows] @ kept / content[rows].sum()
        in_body = (logits[rows, :2].amax(1, keepdim=True).sigmoid() < BODY_THRESHOLDS).float()
        found = body[rows] @ in_body
        figures = [recall, 1 - noise[rows] @ kept / noise[rows].sum(), (recall < 0.99999).float()]
        figures += [found / (judged[rows] @ in_body), found / body[rows].sum()]
        for group in groups_of(example):
            by_group[group].append(torch.stack(figures))

    print(f"By words. Recall, noise removed and documents touched at {THRESHOLDS.numpy()};")
    print(f"then the body's F1 at {BODY_THRESHOLDS.numpy()}, and its recall at 0.5")
    for group, members in sorted(by_group.items()):
        recall, removed, touched, precision, found = torch.stack(members).nanmean(0)
        cells = (
            f"{a:.4f} {b:.2f} {c:.2f}" for a, b, c in zip(recall, removed, touched, strict=True)
        )
        f1 = " ".join(f"{value:.3f}" for value in 2 * precision * found / (precision + found))
        print(f"{group:28}{len(members):4}", " | ".join(cells), "|", f1, f"{found[1]:.3f}")


def print_roles(objective: Objective, rows: Tensor, logits: Tensor) -> None:
    print(f"Sentences of each role that are taken for body, then for each of {ROLES}")
    is_body = logits[rows, :2].amax(1) < 0
    guesses = torch.where(is_body, 0, 1 + logits[rows, 5:].argmax(1))
    for i, role in enumerate(ROLES):
        counts = guesses[objective.roles[rows, i] > 0.5].bincount(minlength=len(ROLES) + 1)
        print(f"{role:10}", counts.tolist())


def print_calibration(scores: Tensor, truth: Tensor, weights: Tensor) -> None:
    print("Mean score and share of noise, by tenths of the score")
    for tenth in range(10):
        inside = weights * ((scores * 10).clamp(max=9).long() == tenth)
        total = inside.sum()
        print(f"{(inside * scores).sum() / total:.3f} {(inside * truth).sum() / total:.3f}")


def print_errors(dump: Dump, examples: list[Example], costs: Tensor, title: str) -> None:
    """The costliest sentence of each of the costliest examples."""
    print(title)
    texts = dump.texts()
    for example in sorted(examples, key=lambda each: -costs[each.rows].sum())[:WORST_ERRORS]:
        row = example.start + int(costs[example.rows].argmax())
        about = f"{example.set} {example.site[:24]} {example.type} {example.recipe}"
        place = f"{row - example.start}/{sum(example.lengths)}"
        text = texts[dump.embedding_rows[row]][:110]
        print(f"{costs[example.rows].sum():5.1f} {about} {place}: {text!r}")
