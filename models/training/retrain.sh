#!/usr/bin/env bash
# Retrains the context model and its Gaussians. Usage: retrain.sh DATA_FOLDER...
set -euo pipefail

run() { npx tsx --max-old-space-size=8000 "models/training/$1" "${@:2}"; }

python3 -m venv .cache/venv
.cache/venv/bin/pip install --quiet --requirement models/requirements.txt
run contextGaussians.ts "$@"
run dumpFeatures.ts --share 1/2 "$@" &
run dumpFeatures.ts --share 2/2 "$@"
wait $!
# Otherwise glibc returns each step's tensors to the system, which costs time.
MALLOC_MMAP_MAX_=0 MALLOC_TRIM_THRESHOLD_=4000000000 .cache/venv/bin/python models/training/train.py
