"""Cleans a folder of JSON Lines shards with datatrove."""

import argparse

from datatrove.executor import LocalPipelineExecutor
from datatrove.pipeline.readers import JsonlReader
from datatrove.pipeline.writers import JsonlWriter

from winnow.datatrove import WinnowCleaner


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("input")
    parser.add_argument("output")
    parser.add_argument("--workers", type=int, default=2)
    arguments = parser.parse_args()

    pipeline = [
        JsonlReader(arguments.input, glob_pattern="**/*.jsonl*"),
        WinnowCleaner(drop_above=0.9),
        JsonlWriter(arguments.output),
    ]
    LocalPipelineExecutor(pipeline, tasks=arguments.workers, workers=arguments.workers).run()


if __name__ == "__main__":
    main()
