# shellcheck shell=bash
# REQUIRES: dpcpp, cuda, slow
# RUN: %bash
set -euxo pipefail

header=$DPCPP/include/sycl/ext/oneapi/experimental/backend/cuda.hpp
macro=SYCL_EXT_ONEAPI_BACKEND_CUDA_EXPERIMENTAL
holds "any(.findings[].help; contains(\"$macro\"))" "$header" --only redefinition
put requires.yaml 'headers:' "  - {match: sycl/ext/oneapi/experimental/backend/cuda.hpp, requires: $macro}"
hdrcheck "$header" --config requires.yaml --no-discover
holds 'rules == [] and .coverage.pairs.covered > 0' "$DPCPP/include/sycl/sycl.hpp" --with cuda --no-discover

put src/old.cpp '#include <CL/sycl/backend/cuda.hpp>' '#include <sycl/backend/cuda.hpp>' '#include <sycl/backend/level_zero.hpp>' \
  '#include <sycl/sycl.hpp>' 'using sycl::backend;' 'backend all[] = {backend::cuda, sycl::backend::hip, backend::level_zero};' \
  'sycl::property::queue::cuda::use_default_stream stream;'
exits 1 "$DPCPP/bin/icpx" -fsycl -fsyntax-only src/old.cpp
# The SYCL headers are found through icpx on PATH.
PATH=$PATH:$DPCPP/bin hdrcheck src --fix
"$DPCPP/bin/icpx" -fsycl -fsyntax-only src/old.cpp
