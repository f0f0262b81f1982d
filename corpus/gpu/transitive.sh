# shellcheck shell=bash
# REQUIRES: cuda
# RUN: %bash
set -euxo pipefail

# What the GPU's runtime includes counts as included, and the rest does not.
put legal/a.cuh '#pragma once' 'inline __device__ float root(float x) { return std::sqrt(x); }'
holds 'rules == []' legal
put lacking/a.cuh '#pragma once' '#include <functional>' 'inline __device__ void clear(std::array<int, 2> *) {}'
holds 'rules == ["transitive-include"]' lacking
