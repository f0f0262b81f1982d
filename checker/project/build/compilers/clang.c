/* Clang. */
#include "checker/project/build/compilers/table.h"

static const FlagRow rows[] = {
    {VALUE_FOLDER, .names = "-cxx-isystem -stdlib++-isystem", .meaning = "-isystem"},
    {VALUE_FOLDER, .names = "-isystem-after", .meaning = "-idirafter"},
    {VALUE_FOLDER, .names = "--gcc-toolchain", .meaning = "--gcc-toolchain="},
    {VALUE_FOLDER, .names = "--gcc-install-dir", .meaning = "--gcc-install-dir="},
    {VALUE_FOLDER, .names = "--cuda-path", .meaning = "--cuda-path="},
    {VALUE_FOLDER, .names = "--rocm-path --hip-path", .meaning = "--rocm-path="},
    {VALUE_TEXT, .names = "--target -target", .meaning = "--target="},
    {VALUE_PRECOMPILED, .names = "-include-pch"},
    {VALUE_WRAPPED, .names = "-Xclang"},
    {VALUE_FOR_A_PASS, .names = "-Xarch_host", .languages = ~IN_DEVICE},
    /* Not clang's own: hdrcheck_add_test gives it. */
    {VALUE_FOR_A_PASS, .names = "-Xcuda_or_hip", .languages = IN_CUDA | IN_HIP},
    {VALUE_FOR_A_PASS, .names = "-Xarch_device", .languages = IN_DEVICE},
    {FLAG_KEPT, .names =
                    "-fsycl -nostdlibinc -nobuiltininc -fdeclspec -fblocks -fcxx-exceptions "
                    "-fno-cxx-exceptions -fms-compatibility* -f*delayed-template-parsing "
                    "-fbracket-depth=* -foperator-arrow-depth=* -fopenmp-version=* -fenable-matrix "
                    "-fexperimental-library -fgnuc-version=*"},
    {FLAG_ALIAS, .names = "-fsycl-is-host -fsycl-device-only", .meaning = "-fsycl"},
    {FLAG_ALIAS, .names = "-fopenmp=*", .meaning = "-fopenmp"},
    /* CUDA and HIP. */
    {VALUE_ARCHITECTURES, .names = "--offload-arch --cuda-gpu-arch"},
    {FLAG_SCOPED, .names = "-fgpu-rdc -fcuda-rdc", .meaning = "-fgpu-rdc",
     .languages = IN_CUDA | IN_HIP},
    {FLAG_SCOPED, .names = "-fno-gpu-rdc -fno-cuda-rdc", .meaning = "-fno-gpu-rdc",
     .languages = IN_CUDA | IN_HIP},
    {FLAG_SCOPED, .names = "-fgpu-default-stream=per-thread",
     .meaning = "-fgpu-default-stream=per-thread -DCUDA_API_PER_THREAD_DEFAULT_STREAM",
     .languages = IN_CUDA | IN_HIP},
    {FLAG_SCOPED, .names = "-fgpu-defer-diag", .meaning = "-fgpu-defer-diag",
     .languages = IN_CUDA | IN_HIP},
    {FLAG_IGNORED,
     .names = "--cuda-*-only --cuda-compile-host-device --offload-*-only --offload-new-driver "
              "--no-offload-new-driver --offload-compress* --cuda-include-ptx=* "
              "--no-cuda-version-check --gpu-max-threads-per-block=* -nogpulib -nocudalib "
              "-fgpu-default-stream=legacy -f*-flush-denormals-to-zero -f*-approx-transcendentals "
              "-fcuda-short-ptr -m*unsafe-fp-atomics"},
    {VALUE_LOST,
     .names = "-ivfsoverlay -iwithsysroot -iframework --config -resource-dir -working-directory "
              "-load -plugin -add-plugin"},
    {FLAG_LOST,
     .names = "-X* --offload-* --cuda-* -fgpu-* -fcuda-* --config* --acpp-* --hipsycl-* "
              "-fpass-plugin* --hipspv-pass-plugin* -fmodules -fcxx-modules -fopenmp-targets=* "
              "--driver-mode=* -cc1*"},
    {VALUE_IGNORED,
     .names = "-MJ -mllvm -mmlir -Xanalyzer -Xcuda-ptxas -Xcuda-fatbinary -Xoffload-linker "
              "-serialize-diagnostics --serialize-diagnostics -gen-cdb-fragment-path "
              "-dependency-file -dependency-dot -module-dependency-dir --analyzer-output "
              "-index-store-path"},
    {FLAG_IGNORED_PAIR, .names = "-Xopenmp-target*"},
    {FLAG_IGNORED,
     .names =
         "-Q* -R* -emit-* --emit-* -gen-* -ccc-* -rewrite-* -objcmt-* -extract-api* "
         "--extract-api* --symbol-graph* --analyze --migrate --precompile -rtlib=* --rtlib=* "
         "-unwindlib=* --unwindlib=* --ld-path=* -help -fmodule* -f*implicit-module* "
         "-fprebuilt-* -fbuiltin-module-map -fexperimental-modules* -fno-pch-* -ferror-limit=* "
         "-fansi-escape-codes -fproc-stat* -foptimization-record* -fcodegen-data* -fthin* "
         "-fcoverage-* -f*standalone-debug -f*limit-debug-info -f*addrsig "
         "-f*whole-program-vtables -fstrict-vtable-pointers -f*integrated-* -ffp-model=* "
         "-fdenormal-fp-math=* -fveclib=* -fxray-* -fclang-abi-compat=*"},
    {0},
};

const CompilerTable compiler_clang = {
    .programs = "clang clang++ clang-* clang++-* *clang *clang++ *-clang-* *-clang++-*",
    .rows = rows,
    .parent = &compiler_gcc};
