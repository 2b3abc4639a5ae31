"""Reads the features that dumpFeatures.ts wrote, and cuts them into batches."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

TOPIC_SIZE, EMBEDDING_SIZE = 128, 384
ROWS_A_BATCH = 6000


@dataclass(frozen=True)
class Example:
    set: str
    site: str
    type: str
    lang: str
    recipe: str
    held_out: bool
    start: int
    lengths: tuple[int, ...]

    @property
    def rows(self) -> slice:
        return slice(self.start, self.start + sum(self.lengths))

    @property
    def windows(self) -> list[range]:
        ends = self.start + np.cumsum(self.lengths)
        return [range(end - length, end) for end, length in zip(ends, self.lengths, strict=True)]


@dataclass(frozen=True)
class Batch:
    """Windows padded to one length. `rows` gives each sentence's place in the dump."""

    named: Tensor
    embeddings: Tensor
    rows: Tensor
    present: Tensor


class Dump:
    def __init__(self, folder: Path) -> None:
        self.shares = sorted(path.parent for path in folder.glob("*/index.json"))
        indexes = [json.loads((share / "index.json").read_text()) for share in self.shares]
        self.feature_names: list[str] = indexes[0]["features"]
        self.groups: dict[str, list[str]] = indexes[0]["groups"]
        self.fingerprint: str = indexes[0]["fingerprint"]
        if any(index["fingerprint"] != self.fingerprint for index in indexes):
            raise ValueError(f"The shares in {folder} were dumped by different code.")

        self.examples: list[Example] = []
        start = 0
        for entry in (entry for index in indexes for entry in index["examples"]):
            about = (entry[key] for key in ("set", "site", "type", "lang", "recipe", "heldOut"))
            if entry["windows"]:
                self.examples.append(Example(*about, start, tuple(entry["windows"])))  # type: ignore[call-arg]
            start += sum(entry["windows"])

        def read(name: str, columns: int) -> list[Tensor]:
            maps = (np.memmap(share / f"{name}.bin", np.float32, "c") for share in self.shares)
            return [torch.from_numpy(values).view(-1, columns) for values in maps]

        self.features = torch.cat(read("features", len(self.feature_names)))
        embeddings = read("embeddings", TOPIC_SIZE + EMBEDDING_SIZE)
        self.embeddings = torch.cat([part.half() for part in embeddings])
        targets = read("targets", len(indexes[0]["targets"]))
        offsets = np.cumsum([0] + [len(part) for part in embeddings[:-1]])
        self.embedding_rows = torch.cat(
            [part[:, 0].long() + offset for part, offset in zip(targets, offsets, strict=True)]
        )
        columns = dict(zip(indexes[0]["targets"], torch.cat(targets).T.contiguous(), strict=True))
        self.words: Tensor = columns["words"]
        self.labels: dict[str, Tensor] = columns

    def share(self, *labels: str) -> Tensor:
        """How much of each sentence has one of these labels."""
        return torch.stack([self.labels[label] for label in labels]).sum(0)

    def texts(self) -> list[str]:
        """The beginning of each sentence, by its embedding's row."""
        files = (share / "texts.bin" for share in self.shares)
        return [json.loads(line) for file in files for line in file.read_bytes().splitlines()]

    def batch(self, windows: list[range]) -> Batch:
        lengths = torch.tensor([len(window) for window in windows])
        steps = torch.arange(int(lengths.max()))
        present = steps < lengths[:, None]
        rows = torch.tensor([window.start for window in windows])[:, None] + steps * present
        named = torch.embedding(self.features, rows)
        embeddings = torch.embedding(self.embeddings, self.embedding_rows[rows]).float()
        return Batch(named, embeddings, rows, present)


def group_by_length(examples: list[Example], random: np.random.Generator) -> list[list[range]]:
    windows = [window for example in examples for window in example.windows]
    groups: list[list[range]] = [[]]
    for window in sorted(windows, key=lambda each: len(each) * random.uniform(0.94, 1.06)):
        if (len(groups[-1]) + 1) * (len(window) + 12) > ROWS_A_BATCH:
            groups.append([])
        groups[-1].append(window)
    return [groups[i] for i in random.permutation(len(groups))]
