# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

# A lost header of the project's is a fault, though its name starts like one of a toolkit's.
for name in cuda_utils.h nppx.h hipblas_like.h hip/helpers.h cuda/helpers.h; do
  put include/a.h '#pragma once' "#include \"$name\"" 'int cudaLike(void);'
  holds 'rules == ["not-self-contained"] and .unchecked == []' include
done

# A branch is for another SYCL implementation only if its macro holds that one's name as a word.
old_name() {
  put old/a.hpp '#pragma once' "#ifdef $1" 'inline bool on_gpu(sycl::backend b) { return b == sycl::backend::cuda; }' '#endif'
  holds "$2" old --only deprecated-backend -- -isystem "$MOCK_SYCL"
}
old_name MEDIACPP_WITH_SYCL 'rules == ["deprecated-backend"]'
old_name __ACPP__ 'rules == [] and .summary.headers == 1'

# A folder of the project's that is named like a toolkit's does not choose the language.
for folder in util sycl cub thrust rocprim; do
  put "own-$folder/$folder/x.h" '#pragma once' 'int x(void);'
  put "own-$folder/a.hpp" '#pragma once' "#include <$folder/x.h>" 'size_t size();'
  holds 'rules == ["not-self-contained"] and .unchecked == [] and (.coverage.languages | keys) == ["c", "c++"]' \
    "own-$folder" -- -isystem "$MOCK_SYCL"
done
