# shellcheck shell=bash
# A test in one header adds a GPU architecture for all, so --changed-since tries the others too.
# REQUIRES: cuda
# RUN: %bash
set -euxo pipefail

git init -q .
put include/sum.cuh '#pragma once' 'inline __device__ int sum(int x) { return __reduce_add_sync(~0u, x); }'
holds 'rules == []' include
git add include && git commit -qm state
put include/config.cuh '#pragma once' '#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800' '#define LIB_FAST 1' '#endif'
holds 'rules == ["target-breakage"] and .findings[0].location.file == "include/sum.cuh"' include --changed-since HEAD
