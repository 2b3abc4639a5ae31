#!/usr/bin/env bash
# Retrains models/context.onnx. Usage: retrain.sh DATA_FOLDER [options of train.py]
set -euo pipefail

python3 -m venv .cache/venv
.cache/venv/bin/pip install --quiet --requirement models/requirements.txt
npx tsx --max-old-space-size=8000 models/training/dumpFeatures.ts "$1"
.cache/venv/bin/python models/training/train.py "${@:2}"
