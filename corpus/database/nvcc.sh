# shellcheck shell=bash
# REQUIRES: cuda
# RUN: %bash
set -euxo pipefail

put inc/config.h '#define FROM_INCLUDE'
for name in a b; do
  put "src/$name.cu" '#include <config.h>' 'static_assert(ONE + TWO == 3 && __cplusplus > 202000, "");' \
    "namespace $name { extern \"C\" __global__ void k() {} }"
  jq -n --arg d "$PWD" --arg f "src/$name.cu" '{directory: $d, file: $f, command:
    "nvcc -forward-unknown-to-host-compiler -DONE=1 --define-macro TWO=2 --include-path inc -std=c++20 --generate-code=arch=compute_80,code=[sm_80] -Xcompiler=-fPIC --expt-relaxed-constexpr -x cu -rdc=true -c \($f) -o k.o"}'
done | jq -s . >compile_commands.json
holds 'rules == ["kernel-name-conflict"] and .summary.complete' src -p .
