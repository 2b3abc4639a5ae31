#!/usr/bin/env bash
# Trains a summarizer on each of the noise levels 0 to 5 and on mixed levels.
set -euo pipefail

if (($# < 2)); then
  echo "Usage: $0 DATASET OUTPUT_FOLDER [options of finetune.py]" >&2
  exit 2
fi
dataset=$1
output=$2
root=$(dirname "$0")/../..

mkdir -p "$output/pairs"
for level in 0 1 2 3 4 5 mixed; do
  [[ $level == mixed ]] && name=mixed || name=level-$level
  node "$root/dist/cli.js" inject "$dataset" --kind asr --level $level -o "$output/pairs/$name.jsonl"
done
# Left alone, glibc hands each step's tensors back to the system, and must fault them in again.
export MALLOC_MMAP_MAX_=0 MALLOC_TRIM_THRESHOLD_=4000000000
PYTHONPATH=$root/models/summarizer "${PYTHON:-python3}" "$root/models/asr/finetune.py" \
  "$output"/pairs/*.jsonl --output "$output/models" "${@:3}"
