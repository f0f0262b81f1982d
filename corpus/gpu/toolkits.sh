# shellcheck shell=bash
# REQUIRES: cuda, hip, slow
# RUN: %bash
set -euxo pipefail

# The branches that are taken decide between CUDA and HIP, and the two ports never meet.
port() {
  put "include/$1.cuh" '#pragma once' "$2" '#include <hip/hip_runtime.h>' '#else' '#include <cuda_runtime.h>' '#endif' \
    "inline __device__ int $1() { return threadIdx.x; }"
}
port nvidia '#ifdef ON_AMD'
holds 'rules == [] and .coverage.languages == {cuda: 1, "cuda-device": 1} and any(.coverage.waived[]; .defines == ["ON_AMD"])' include
port amd '#ifndef ON_NVIDIA'
holds 'rules == [] and .coverage.languages.hip == 1' include --no-discover
put src/fill.cu '__global__ void fill() {}'
put src/fill.hip '#include <hip/hip_runtime.h>' '__global__ void fill() {}'
holds 'rules == [] and .summary.complete' src

# A toolkit's headers are there only for the headers that use it.
mkdir -p kit/include
touch kit/include/{cuda,cuda_runtime,types}.h
put plain/plain.h '#pragma once' '#include <types.h>'
put plain/gpu.h '#pragma once' '#include <cuda.h>' '#include <types.h>'
CUDA_PATH=$PWD/kit holds '[.findings[] | .location.file, (.reproduce | contains("kit"))] == ["plain/plain.h", false]' plain
put thrust/sort.hip '#include <hip/hip_runtime.h>' '#include <thrust/no_such_file.h>' '#include <cuda/atomic>'
holds '.unchecked[0].reason | contains("not found")' thrust

put sycl/q.hpp '#pragma once' '#include <sycl/sycl.hpp>'
holds 'rules == [] and (.unchecked[0].reason | contains("CMPLR_ROOT"))' sycl
