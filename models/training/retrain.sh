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
.cache/venv/bin/python models/training/train.py
