# shellcheck shell=bash
# REQUIRES: dpcpp, nvcc, slow
# RUN: %bash
set -euxo pipefail

put sycl/a.hpp '#pragma once' '#include <sycl/sycl.hpp>' 'inline int counter;' \
  'inline void count(sycl::queue &q) { q.single_task([] { counter++; }); }'
holds '[.findings[] | [.location.line, .trigger.compiler]] == [[4, "icpx"]]' sycl --no-discover --compiler "$DPCPP/bin/icpx" -- -isystem "$DPCPP/include"

put cuda/a.cuh '#pragma once' 'inline void later() { auto f = [] __device__ () {}; (void)f; }'
holds '[.findings[] | [.location.line, .trigger.compiler]] == [[2, "nvcc"]]' cuda --no-discover --compiler "$NVCC"
holds 'rules == []' cuda --no-discover --compiler "$NVCC" -- --extended-lambda
