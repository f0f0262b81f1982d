# shellcheck shell=bash
# REQUIRES: cuda, slow
# RUN: %bash
set -euxo pipefail

# A header must bear every source that includes it.
put a.cu '#include <a.h>'
put b.cu '#include <a.h>'
put c.cpp '#include <a.h>'
check() { holds "$1" include -p . --no-discover; }

database 'nvcc -Iinclude -arch=sm_80 -c a.cu' 'nvcc -Iinclude -arch=sm_90 -dc b.cu'
put include/a.h '#pragma once' '#if __CUDA_ARCH__ >= 900' 'unknown a();' '#endif'
check 'rules == ["target-breakage"] and .findings[0].severity == "error"'
put include/a.h '#pragma once' '__device__ int counter;'
check 'rules == ["multiple-definition"]'
put include/a.h '#pragma once' '#if defined(__clang__) && defined(__CUDA__)' '#elif defined(__NVCC__)' 'unknown a();' '#endif'
check 'rules == ["not-self-contained"]'

database 'nvcc -Iinclude -Xcompiler=-fopenmp -c a.cu' 'g++ -Iinclude -fopenmp -c c.cpp'
put include/a.h '#pragma once' '#ifdef __CUDACC__' '__device__ int a();' '#else' 'unknown a();' '#endif'
check 'rules == ["not-self-contained"]'
holds 'rules == ["not-self-contained"]' include
put include/a.h '#pragma once' '#ifndef _OPENMP' '#error "needs OpenMP"' '#endif' 'struct point { float x; };' \
  '#ifdef __CUDACC__' '__device__' '#endif' 'inline float first(point p) { return p.x; }'
check 'rules == []'

put targets/a.cuh '#pragma once' '#include <nv/target>' 'inline __device__ void a() { NV_IF_TARGET(NV_PROVIDES_SM_90, (unknown();)) }'
holds 'rules == ["target-breakage"]' targets

# What a source of the build includes must compile in that source's language.
mkdir -p c && cd c
put use.c '#include <a.h>'
put use.cpp '#include <b.h>'
put both.c '#include <b.h>'
put include/a.h '#pragma once' 'void a(int times = 1);'
put include/b.h '#pragma once' 'void b(int class);'
database 'gcc -Iinclude -c use.c' 'g++ -Iinclude -c use.cpp' 'gcc -Iinclude -c both.c'
holds '[.findings[] | select(.severity == "error").location.file] == ["include/a.h", "include/b.h"]' include -p .
