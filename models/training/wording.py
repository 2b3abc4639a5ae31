"""Fits the linear model of a sentence's words and characters, on all and without each fold."""

import json

import numpy as np
import torch
from sentences import OUTPUT_COUNT, Numbers, Sentences
from stage import Settings
from torch import Tensor
from torch.nn.functional import embedding_bag

FOLDS = 4
EPOCHS, BATCH = 4, 2048
RATE, DAMPING = 0.5, 0.3


def main() -> None:
    settings = Settings()
    sentences = Sentences(settings.path("sentences"))
    form = json.loads((sentences.folder / "grams.json").read_text())
    grams, starts, lengths = sentences.read("grams")
    # The models stand side by side, so that one pass fits them all. The last sees every fold.
    weights = torch.zeros(form["buckets"], (FOLDS + 1) * OUTPUT_COUNT)

    def look_up(rows: Numbers) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """The rows' logits; and their grams, with the row and the scale of each."""
        counts = lengths[rows]
        offsets = np.cumsum(counts) - counts
        owners = np.repeat(np.arange(len(rows)), counts)
        ordinals = np.arange(counts.sum()) - offsets[owners]
        buckets = torch.from_numpy(grams[starts[rows][owners] + ordinals]).long()
        shrunk = (counts - form["edges"])[owners] ** -0.5
        scales = torch.tensor(
            np.where(ordinals < form["edges"], form["edgeWeight"], shrunk)
        ).float()
        logits = embedding_bag(
            buckets, weights, torch.from_numpy(offsets), mode="sum", per_sample_weights=scales
        )
        return logits.view(-1, FOLDS + 1, OUTPUT_COUNT), buckets, torch.from_numpy(owners), scales

    squares, gradient = torch.full_like(weights, DAMPING**2), torch.zeros_like(weights)
    random = np.random.default_rng(0)
    for _ in range(EPOCHS):
        order = sentences.epoch(random)
        for rows in np.array_split(order, len(order) // BATCH):
            logits, buckets, owners, scales = look_up(rows)
            is_seen = torch.from_numpy(sentences.folds[rows][:, None] != np.arange(FOLDS + 1))
            loss = (sentences.losses(logits.requires_grad_(), rows) * is_seen).sum()
            slopes = torch.autograd.grad(loss, logits)[0].flatten(1)
            gradient.zero_().index_add_(0, buckets, slopes[owners].mul_(scales[:, None]))
            # AdaGrad, which suits features of which most are rare.
            squares.addcmul_(gradient, gradient)
            weights.addcdiv_(gradient, squares.sqrt(), value=-RATE)
        held_out = sentences.held_out
        print("Wording, held out:", sentences.describe(look_up(held_out)[0][:, -1], held_out))

    output = settings.path("output")
    stored = (weights / form["step"]).round().clamp(-127, 127).to(torch.int8)
    names = [*(f"without-{fold}.bin" for fold in range(FOLDS)), "wording.bin"]
    for name, own in zip(names, stored.split(OUTPUT_COUNT, dim=1), strict=True):
        own.contiguous().numpy().tofile(output / name)
    folds = np.stack([sentences.hashes, sentences.folds], axis=1)[sentences.folds >= 0]
    folds.astype(np.int32).tofile(output / "folds.bin")


if __name__ == "__main__":
    main()
