/* Intel's oneAPI compilers. */
#include "checker/project/build/compilers/table.h"

static const FlagRow rows[] = {
    {FLAG_ALIAS, .names = "-qopenmp -fiopenmp -qopenmp=* -qopenmp-stubs", .meaning = "-fopenmp"},
    {FLAG_ALIAS, .names = "-qopenmp-simd -fiopenmp-simd", .meaning = "-fopenmp-simd"},
    {FLAG_ALIAS, .names = "-qno-openmp -fno-iopenmp", .meaning = "-fno-openmp"},
    {FLAG_ALIAS, .names = "-xHost -xHOST -xhost -fast", .meaning = "-march=native"},
    {FLAG_ALIAS, .names = "-xSSE2", .meaning = "-msse2"},
    {FLAG_ALIAS, .names = "-xSSE3", .meaning = "-msse3"},
    {FLAG_ALIAS, .names = "-xSSSE3 -xATOM_SSSE3", .meaning = "-mssse3"},
    {FLAG_ALIAS, .names = "-xSSE4.1", .meaning = "-msse4.1"},
    {FLAG_ALIAS, .names = "-xSSE4.2 -xATOM_SSE4.2", .meaning = "-msse4.2"},
    {FLAG_ALIAS, .names = "-xAVX -xSANDYBRIDGE", .meaning = "-march=sandybridge"},
    {FLAG_ALIAS, .names = "-xCORE-AVX-I -xIVYBRIDGE", .meaning = "-march=ivybridge"},
    {FLAG_ALIAS, .names = "-xCORE-AVX2 -xcore-avx2 -xAVX2 -xHASWELL -xBROADWELL -xSKYLAKE -x*LAKE",
     .meaning = "-march=haswell"},
    {FLAG_ALIAS,
     .names = "-xCORE-AVX512 -xcore-avx512 -xCOMMON-AVX512 -xSKYLAKE-AVX512 -xCASCADELAKE "
              "-xCOOPERLAKE",
     .meaning = "-march=skylake-avx512"},
    {FLAG_ALIAS, .names = "-xICELAKE-* -xTIGERLAKE -xROCKETLAKE",
     .meaning = "-march=icelake-client"},
    {FLAG_ALIAS, .names = "-x*RAPIDS", .meaning = "-march=sapphirerapids"},
    {FLAG_SCOPED, .names = "-fno-sycl-unnamed-lambda", .meaning = "-U__SYCL_UNNAMED_LAMBDA__",
     .languages = IN_SYCL},
    {FLAG_SCOPED, .names = "-fno-sycl-id-queries-fit-in-int",
     .meaning = "-U__SYCL_ID_QUERIES_FIT_IN_INT__", .languages = IN_SYCL},
    {FLAG_SCOPED, .names = "-fpreview-breaking-changes",
     .meaning = "-D__INTEL_PREVIEW_BREAKING_CHANGES", .languages = IN_SYCL},
    /* The device pass is the one for SPIR-V. */
    {FLAG_LOST, .names = "-fsycl-targets=*intel_gpu* -fsycl-targets=*nvptx*  "
                         "-fsycl-targets=*nvidia* -fsycl-targets=*amd* "
                         "-fsycl-targets=*native_cpu* -qmkl* -qtbb -tbb -qdaal* -qipp*"},
    {VALUE_IGNORED, .names = "-Xs -fp-model"},
    {FLAG_IGNORED_PAIR, .names = "-Xsycl-target* -debug -diag-disable"},
    {FLAG_IGNORED,
     .names = "-Xs?* -fsycl-* -fno-sycl* -fintelfpga -ax* -ipo -no-ipo -qopt-* -qno-opt-* "
              "-qopenmp-link=* -vec* -no-vec -ftz -no-ftz -fma -no-fma -fimf-* -fp-speculation=* "
              "-ftarget-* -f*offload-* -mauto-arch=* -mintrinsic-promote -debug=* -diag-*=* "
              "-traceback -sox*"},
    {0},
};

static const Predefined predefined[] = {
    {IN_PLAIN | IN_SYCL, "-D__INTEL_LLVM_COMPILER={packed} -D__INTEL_CLANG_COMPILER={packed}"},
    {IN_SYCL, "-D__SYCL_ID_QUERIES_FIT_IN_INT__ -D__SYCL_ANY_DEVICE_HAS_ANY_ASPECT__"},
    {IN(LANGUAGE_SYCL_DEVICE), "-DSYCL_USE_NATIVE_FP_ATOMICS -D__ESIMD_FORCE_STATELESS_MEM"},
    {0},
};

const CompilerTable compiler_icpx = {.programs = "icpx icx icx-cc dpcpp *-icpx *-icx",
                                     .rows = rows,
                                     .parent = &compiler_clang,
                                     .predefined = predefined};
