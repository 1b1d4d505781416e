#!/bin/sh
# sh models/training/run.sh FOLDER [--minutes 90]: trains the local judge, and writes models/judge.delta and judge.onnx.
# Run it from the repository's root. If it is stopped, the same command goes on from where it was.
set -eu
folder=$1
shift
base=$folder/models/entailment
node bin/factlatch.js models pull reranker entailment --data "$folder"
for tool in export held-out; do
  npx esbuild "models/training/$tool.ts" --bundle --platform=node --format=esm --outfile="$folder/$tool.mjs"
done
node "$folder/export.mjs" "$base" "$folder" cases/*.jsonl test/gate/conformance.jsonl models/training/cases/*.jsonl
node "$folder/held-out.mjs" models/training/cases/*.jsonl >"$folder/held-out-cases.jsonl"
python models/training/train.py "$base" "$folder" "$@"
python models/training/pack.py "$base" "$folder/checkpoint.pt" models/judge.delta
python models/build_graphs.py "$folder/models"
python models/training/curve.py "$base" "$folder/held-out.jsonl" "$folder"/minute-*.pt
