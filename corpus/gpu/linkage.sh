# shellcheck shell=bash
# REQUIRES: cuda, hip, slow
# RUN: %bash
set -euxo pipefail

put include/a.cuh '#pragma once' '__device__ int counter;' '__constant__ int table[4];' '__device__ int twice(int x) { return 2 * x; }'
names='[.findings[] | ., .related[] | .message | capture("(?<name>[a-z]+)").name]'
holds "$names == [\"twice\"]" include
holds "$names == [\"counter\", \"table\", \"twice\"]" include -- -rdc true
put hip/a.hpp '#pragma once' '#include <hip/hip_runtime.h>' "$(tail -n +2 include/a.cuh)"
holds 'rules == []' hip -- -xhip
holds "$names == [\"counter\", \"table\", \"twice\"]" hip -- -xhip -fgpu-rdc
