"""Runs `winnow clean` or `winnow scan` over JSON Lines on Apache Spark."""

import argparse
import json
import os
import shlex

from pyspark import StorageLevel
from pyspark.sql import SparkSession

# `scan` exits with 1 when it finds noise. Any other failure must fail the task.
HIGHEST_GOOD_STATUS = {"clean": 0, "scan": 1}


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


def filter_command(winnow: str, action: str, options: list[str]) -> str:
    # Spark already runs one task on each core.
    words = [action, "-", "--input-format", "jsonl", "--threads", "1"]
    if action == "scan":
        words += ["--format", "json"]
    script = f"{winnow} {shlex.join(words + options)}; test $? -le {HIGHEST_GOOD_STATUS[action]}"
    return shlex.join(["sh", "-c", script])


def renumber(numbered: tuple[str, int]) -> str:
    """Each task counts rows and lines from the start of its own partition."""
    line, row = numbered
    report = json.loads(line) | {"row": row}
    del report["path"], report["line"]
    return json.dumps(report, separators=(",", ":"))


def main() -> None:
    arguments, options = parse_arguments()
    with SparkSession.builder.appName(f"winnow {arguments.action}").getOrCreate() as spark:
        rows = spark.sparkContext.textFile(arguments.input, arguments.partitions)
        command = filter_command(arguments.winnow, arguments.action, options)
        results = rows.pipe(command, env={"PATH": os.environ["PATH"]}, checkCode=True)
        if arguments.action == "scan":
            # Numbering reads the results twice, and they must not be scored twice.
            results = results.persist(StorageLevel.DISK_ONLY).zipWithIndex().map(renumber)
        results.saveAsTextFile(arguments.output)


if __name__ == "__main__":
    main()
