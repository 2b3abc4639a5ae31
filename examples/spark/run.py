"""Runs `winnow clean` or `winnow scan` over JSON Lines on Apache Spark."""

import argparse
import json
import re
import shlex
import subprocess
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import IO, cast
from urllib.parse import unquote

from pyspark import StorageLevel
from pyspark.sql import SparkSession

# `scan` exits with 1 when it finds noise. Any other failure must fail the task.
HIGHEST_GOOD_STATUS = {"clean": 0, "scan": 1}
SHARD = re.compile(r"(\.(jsonl?|ndjson)|/part-[^/.]*)(\.\w+)?$")
METADATA = re.compile(r"/(dataset_(infos?|dict)|state)\.json$")


def parse_arguments() -> tuple[argparse.Namespace, list[str]]:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Other options are passed to Winnow.", allow_abbrev=False
    )
    parser.add_argument("action", choices=list(HIGHEST_GOOD_STATUS))
    parser.add_argument("input", help="a file, folder or glob of JSON Lines, plain or gzipped")
    parser.add_argument("output", help="a new folder for the part files")
    parser.add_argument("--winnow", default="winnow", help="the command on each executor")
    parser.add_argument("--partitions", type=int, help="the fewest partitions to read")
    return parser.parse_known_args()


def run_winnow(command: list[str], good_status: int, lines: Iterable[str]) -> Iterator[str]:
    """Runs on an executor, with that one's PATH. `RDD.pipe` would replace its environment."""
    failures: list[Exception] = []

    def send(pipe: IO[bytes]) -> None:
        try:
            with suppress(BrokenPipeError), pipe:
                pipe.writelines(f"{line}\n".encode() for line in lines)
        except Exception as error:
            failures.append(error)

    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        threading.Thread(target=send, args=(child.stdin,), daemon=True).start()
        for line in cast(IO[bytes], child.stdout):
            yield line.decode().rstrip("\n")
    if failures:
        raise failures[0]
    if not 0 <= child.returncode <= good_status:
        raise RuntimeError(f"winnow ended with status {child.returncode}. See the executor's log.")


def renumber(numbered: tuple[str, int]) -> str:
    """Each task counts rows and lines from the start of its own partition."""
    line, row = numbered
    report = json.loads(line) | {"row": row}
    del report["path"], report["line"]
    return json.dumps(report, separators=(",", ":"))


def main() -> None:
    arguments, options = parse_arguments()
    # Spark already runs one task on each core.
    command = [*shlex.split(arguments.winnow), arguments.action, "-", "--threads=1", *options]
    command += ["--input-format=jsonl", *(["--format=json"] if arguments.action == "scan" else [])]
    with SparkSession.builder.appName(f"winnow {arguments.action}").getOrCreate() as spark:
        # A folder may also hold a dataset's card and its metadata.
        shards = spark.read.text(arguments.input, recursiveFileLookup=True).inputFiles()
        if len(shards) > 1:
            shards = [path for path in shards if SHARD.search(path) and not METADATA.search(path)]
        if not shards:
            raise SystemExit(f"{arguments.input} holds no JSON Lines.")
        paths = ",".join(sorted(map(unquote, shards)))
        rows = spark.sparkContext.textFile(paths, arguments.partitions)
        good_status = HIGHEST_GOOD_STATUS[arguments.action]
        results = rows.mapPartitions(partial(run_winnow, command, good_status))
        if arguments.action == "scan":
            # Numbering reads the results twice, and they must not be scored twice.
            results = results.persist(StorageLevel.DISK_ONLY).zipWithIndex().map(renumber)
        results.saveAsTextFile(arguments.output)


if __name__ == "__main__":
    main()
