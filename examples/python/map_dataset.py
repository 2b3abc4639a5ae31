"""Cleans a Hugging Face dataset with `datasets.map`, and saves it as Parquet."""

import argparse

from datasets import Value, load_dataset

from winnow import Winnow


def clean(texts: list[str | None], winnow: Winnow) -> dict[str, list[object]]:
    results = list(zip(texts, winnow.scan_batch(text or "" for text in texts), strict=True))
    return {
        "text": [text and result.cleaned for text, result in results],
        "noise": [None if result.skipped else result.noise_fraction for _, result in results],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", help="a folder, or a name on the hub")
    parser.add_argument("output", help="a Parquet file")
    parser.add_argument("--workers", type=int, default=2)
    arguments = parser.parse_args()

    dataset = load_dataset(arguments.dataset, split="train")
    features = dataset.features.copy()
    features["noise"] = Value("float64")
    cleaned = dataset.map(
        clean,
        input_columns="text",
        batched=True,
        features=features,
        # Each worker gets a copy, which starts a process of its own.
        fn_kwargs={"winnow": Winnow(threads=1)},
        num_proc=arguments.workers,
    )
    cleaned.to_parquet(arguments.output)


if __name__ == "__main__":
    main()
