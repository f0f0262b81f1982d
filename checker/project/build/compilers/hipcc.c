/* AMD's HIP compiler, a wrapper around clang. */
#include "checker/project/build/compilers/table.h"

static const FlagRow rows[] = {
    {VALUE_ARCHITECTURES, .names = "--amdgpu-target"},
    {FLAG_SCOPED, .names = "-mwavefrontsize64",
     .meaning = "-U__AMDGCN_WAVEFRONT_SIZE -D__AMDGCN_WAVEFRONT_SIZE=64", .languages = IN_HIP},
    {FLAG_IGNORED,
     .names = "--genco --hip-link --hip-version=* --hip-device-lib* --rocm-device-lib-path=* "
              "--hipcc-* --amdgpu-* -parallel-jobs=* -mcode-object-version=* -mcumode -mno-cumode "
              "-mno-wavefrontsize64 -f*hip-fp32-correctly-rounded-divide-sqrt -fhip-new-launch-api "
              "-use_fast_math"},
    {0},
};

static const Predefined predefined[] = {
    {IN_HIP, "-D__HIP_PLATFORM_AMD__="},
    {0},
};

const CompilerTable compiler_hipcc = {.programs = "hipcc hipcc.* hipcc_cmake_linker_helper",
                                      .rows = rows,
                                      .parent = &compiler_clang,
                                      .predefined = predefined};
