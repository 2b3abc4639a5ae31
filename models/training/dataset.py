"""Reads the features that dumpFeatures.ts wrote, and cuts them into batches."""

import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

EMBEDDING_SIZE = 384
ROWS_A_BATCH = 4096


@dataclass(frozen=True)
class Window:
    example: int
    recipe: str
    held_out: bool
    start: int
    length: int


@dataclass(frozen=True)
class Batch:
    """Windows padded to one length. `rows` gives each sentence's place in the dump."""

    inputs: Tensor
    rows: Tensor
    present: Tensor


class Dump:
    def __init__(self, folder: Path) -> None:
        index = json.loads((folder / "index.json").read_text())
        self.feature_names: list[str] = index["features"]
        self.fingerprint: str = index["fingerprint"]
        self.windows = [
            Window(w["example"], w["recipe"], w["heldOut"], w["start"], w["length"])
            for w in index["windows"]
        ]

        def read(name: str, columns: int) -> Tensor:
            values = np.fromfile(folder / f"{name}.f32", dtype=np.float32)
            return torch.from_numpy(values).view(-1, columns)

        self.features = read("features", len(self.feature_names))
        self.embeddings = read("embeddings", EMBEDDING_SIZE)
        targets = dict(zip(index["targets"], read("targets", len(index["targets"])).T, strict=True))
        self.embedding_rows = targets["embeddingRow"].long()
        self.words: Tensor = targets["words"]
        self.content: Tensor = targets["content"]
        self.noise: Tensor = targets["noise"]
        self.headline: Tensor = targets["headline"]
        self.kinds = torch.stack([targets["offTopic"], targets["code"]], dim=1)

    def batch(self, windows: list[Window]) -> Batch:
        lengths = torch.tensor([window.length for window in windows])
        steps = torch.arange(int(lengths.max()))
        present = steps < lengths[:, None]
        rows = torch.tensor([window.start for window in windows])[:, None] + steps * present
        embeddings = self.embeddings[self.embedding_rows[rows]]
        return Batch(torch.cat([self.features[rows], embeddings], dim=2), rows, present)


def rows_by_example(windows: list[Window]) -> dict[tuple[str, int], Tensor]:
    rows: dict[tuple[str, int], list[Tensor]] = defaultdict(list)
    for window in windows:
        rows[window.recipe, window.example].append(torch.arange(window.length) + window.start)
    return {key: torch.cat(parts) for key, parts in rows.items()}


def group_by_length(windows: list[Window], random: np.random.Generator) -> list[list[Window]]:
    groups: list[list[Window]] = [[]]
    for window in sorted(windows, key=lambda w: w.length * random.uniform(0.9, 1.1)):
        if (len(groups[-1]) + 1) * (window.length + 20) > ROWS_A_BATCH:
            groups.append([])
        groups[-1].append(window)
    return [groups[i] for i in random.permutation(len(groups))]
