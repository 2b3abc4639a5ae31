"""Fine-tunes and exports a T5 summarizer for each file of `winnow inject --kind asr` pairs."""

import argparse
import json
import random
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer, get_linear_schedule_with_warmup

from export import export

PREFIX = "summarize: "
# Transformers leaves this label out of the loss.
IGNORED_LABEL = -100
WARM_UP_SHARE = 0.1
BATCHES_SORTED_TOGETHER = 16


class Pair(NamedTuple):
    text: str
    clean: str
    summary: str


def read_pairs(path: Path) -> list[Pair]:
    with path.open(encoding="utf-8-sig") as lines:
        rows = [json.loads(line) for line in lines if line.strip()]
    if not rows or not all(row.get(field) for row in rows for field in Pair._fields):
        raise ValueError('it needs rows that each have "text", "clean" and "summary"')
    return [Pair(row["text"], row["clean"], row["summary"]) for row in rows]


def batches(pairs: list[Pair], size: int, seed: int) -> Iterator[list[Pair]]:
    """Rows of like clean length share a batch, so that every level gets the same batches."""
    draws = random.Random(seed)
    while pairs:
        shuffled = draws.sample(pairs, len(pairs))
        for group in chunks(shuffled, size * BATCHES_SORTED_TOGETHER):
            group_batches = chunks(sorted(group, key=lambda pair: len(pair.clean)), size)
            yield from draws.sample(group_batches, len(group_batches))


def chunks(pairs: list[Pair], size: int) -> list[list[Pair]]:
    return [pairs[start : start + size] for start in range(0, len(pairs), size)]


def fine_tune(pairs: list[Pair], folder: Path, arguments: argparse.Namespace) -> None:
    """With no pairs, the model is saved untuned."""
    torch.manual_seed(arguments.seed)
    tokenizer = AutoTokenizer.from_pretrained(arguments.model)
    model = AutoModelForSeq2SeqLM.from_pretrained(arguments.model)
    # A few thousand rows hold too few words to tune these, and they are a quarter of the work.
    model.get_input_embeddings().requires_grad_(False)
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(weights, lr=arguments.learning_rate, fused=True)
    schedule = get_linear_schedule_with_warmup(
        optimizer, round(arguments.steps * WARM_UP_SHARE), arguments.steps
    )
    # Dropout is off: a run this short does not overfit.
    model.eval()
    chosen = islice(batches(pairs, arguments.batch_size, arguments.seed), arguments.steps)
    for step, batch in enumerate(chosen, 1):
        inputs = tokenizer(
            [PREFIX + pair.text for pair in batch],
            text_target=[pair.summary for pair in batch],
            padding=True,
            truncation=True,
            return_tensors="pt",
        )
        inputs["labels"][inputs["labels"] == tokenizer.pad_token_id] = IGNORED_LABEL
        with torch.autocast("cpu", torch.bfloat16, enabled=arguments.bf16):
            loss = model(**inputs, use_cache=False).loss
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        if step % 10 == 0:
            print(f"step {step} of {arguments.steps}: loss {loss.item():.3f}", file=sys.stderr)

    # T5's own settings ask for at least 30 tokens, which is longer than a headline.
    model.config.task_specific_params = {
        "summarization": {
            "prefix": PREFIX,
            "max_new_tokens": arguments.max_tokens,
            "no_repeat_ngram_size": 3,
        }
    }
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)


def make_model(name: str, pairs: list[Pair], arguments: argparse.Namespace) -> None:
    """A model's folder appears only when it is whole, so a run that was stopped can go on."""
    folder: Path = arguments.output / name
    if folder.exists():
        print(f"Keeping {folder}. Delete it to train it again.", file=sys.stderr)
        return
    print(f"Making {folder}.", file=sys.stderr)
    with TemporaryDirectory(dir=arguments.output, prefix=".") as temporary:
        tuned, exported = Path(temporary, "tuned"), Path(temporary, "exported")
        fine_tune(pairs, tuned, arguments)
        export(str(tuned), exported)
        exported.rename(folder)


def positive(value: str) -> int:
    if int(value) < 1:
        raise ValueError(value)
    return int(value)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path, nargs="+", help="NAME.jsonl makes the model NAME")
    parser.add_argument("--output", type=Path, required=True, help="the folder of the models")
    parser.add_argument("--model", default="google-t5/t5-small", help="a hub id or a folder")
    parser.add_argument("--steps", type=positive, default=120)
    parser.add_argument("--batch-size", type=positive, default=8)
    parser.add_argument("--learning-rate", type=float, default=5e-4)
    parser.add_argument("--max-tokens", type=positive, default=20, help="the longest summary")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--bf16", action="store_true", help="faster on processors that have it")
    arguments = parser.parse_args()
    training_sets: dict[str, list[Pair]] = {}
    for path in arguments.pairs:
        try:
            training_sets[path.stem] = read_pairs(path)
        except (OSError, ValueError) as error:
            parser.exit(2, f"Cannot read {path}: {error}.\n")
    arguments.output.mkdir(parents=True, exist_ok=True)
    for name, pairs in {**training_sets, "untuned": []}.items():
        make_model(name, pairs, arguments)


if __name__ == "__main__":
    main()
