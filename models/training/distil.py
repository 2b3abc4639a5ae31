"""Teaches one thin layer to give the embeddings of the stock multilingual model's first two."""

import argparse
import json
import math
from pathlib import Path

import numpy as np
import torch
from bert import WIDTH, Bert
from torch import Tensor

WORK_FOLDER = Path(".cache/training")
TEACHER = {"layers": 2, "heads": 12, "inner_width": 1536}
TOKENS_A_BATCH = 2048
HELD_OUT_BATCHES = 400
OPENING_TOKEN = 0


def read_words(path: Path) -> Tensor:
    """The product's table of word vectors, so that training sees them as they are rounded."""
    rows = np.fromfile(path, [("scale", "<f4"), ("pairs", "i1", WIDTH // 2)])
    nibbles = np.stack([rows["pairs"] >> 4, rows["pairs"] << 4 >> 4], axis=2)
    return torch.from_numpy(nibbles.reshape(-1, WIDTH) * rows["scale"][:, None])


def read_batches(path: Path) -> list[Tensor]:
    """Each holds sentences of one length, so none needs a mask."""
    tokens = np.fromfile(path, np.int32)
    starts = np.flatnonzero(tokens == OPENING_TOKEN)
    lengths = np.diff(starts, append=len(tokens))
    random = np.random.default_rng(0)
    batches: list[Tensor] = []
    for length in np.unique(lengths):
        alike = random.permutation(starts[lengths == length])
        for some in np.array_split(alike, math.ceil(len(alike) * length / TOKENS_A_BATCH)):
            batches.append(torch.from_numpy(tokens[some[:, None] + np.arange(length)]).long())
    return [batches[i] for i in random.permutation(len(batches))]


def embed(model: Bert, words: Tensor) -> Tensor:
    with torch.autocast("cpu", torch.bfloat16):
        embeddings: Tensor = model(words)
    return embeddings


def ask_teacher(words: Tensor, batches: list[Tensor]) -> list[Tensor]:
    kept = WORK_FOLDER / "teacher.pt"
    if not kept.exists() or kept.stat().st_mtime < (WORK_FOLDER / "tokens.bin").stat().st_mtime:
        teacher = Bert(**TEACHER).requires_grad_(False)
        teacher.load(WORK_FOLDER / "teacher.safetensors")
        torch.save([embed(teacher, words[batch]) for batch in batches], kept)
    answers: list[Tensor] = torch.load(kept)
    return answers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=8000)
    parser.add_argument("--output", type=Path, default=Path("models/encoder.safetensors"))
    options = parser.parse_args()
    torch.set_flush_denormal(True)

    words = read_words(Path("dist/models/multilingual/words.bin"))
    batches = read_batches(WORK_FOLDER / "tokens.bin")
    answers = ask_teacher(words, batches)
    held_out = torch.cat(answers[:HELD_OUT_BATCHES])
    # Halfway to whitening. Mahalanobis distances rest on the directions that vary least.
    variances, directions = torch.linalg.eigh(torch.cov(torch.cat(answers[::10]).T))
    stress = directions / (variances + 0.03 * variances.mean()) ** 0.25

    size = json.loads(Path("models/encoder.json").read_text())["multilingual"]
    student = Bert(size["layers"], size["heads"], size["innerWidth"])
    student.load(WORK_FOLDER / "teacher.safetensors")
    optimizer = torch.optim.AdamW(student.parameters(), weight_decay=0, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, 3e-3, total_steps=options.steps, pct_start=0.05
    )
    for step in range(options.steps):
        i = HELD_OUT_BATCHES + step % (len(batches) - HELD_OUT_BATCHES)
        errors = (embed(student, words[batches[i]]) - answers[i]) @ stress
        optimizer.zero_grad()
        # A long sentence counts for more, and a batch holds fewer of them.
        (errors.square().sum() * batches[i].shape[1] ** 0.5).backward()
        optimizer.step()
        schedule.step()

    student.requires_grad_(False).save(options.output)
    given = torch.cat([embed(student, words[batch]) for batch in batches[:HELD_OUT_BATCHES]])
    unexplained = (given - held_out).square().sum() / (held_out - held_out.mean(0)).square().sum()
    print(f"On held-out sentences it explains {1 - unexplained:.3f} of the teacher's variance.")


if __name__ == "__main__":
    main()
