# shellcheck shell=bash
# REQUIRES: cuda, slow
# RUN: %bash
set -euxo pipefail

hdrcheck "$CUDA_PATH"/include/{cuda,cuda_runtime,cuda_runtime_api,cuda_fp16,vector_types,driver_types}.h --no-discover --format json=report.json
jq -e '.summary.headers == 6 and .findings == [] and .coverage.pairs.covered > 0' report.json
