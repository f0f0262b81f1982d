# shellcheck shell=bash
# REQUIRES: cuda, slow
# RUN: %bash
set -euxo pipefail

headers=("$CUDA_PATH"/include/{cuda,cuda_runtime,cuda_runtime_api,cuda_fp16,vector_types,driver_types}.h)
for sharing in --no-share -j2; do
  holds '.summary.headers == 6 and rules == [] and .coverage.pairs.covered > 0' "${headers[@]}" --no-discover "$sharing"
done
