/* NVIDIA's CUDA compiler, which hands the flags that it does not know to the host compiler. */
#include "checker/project/build/compilers/table.h"

static const FlagRow rows[] = {
    {VALUE_FOLDER, .names = "--include-path", .meaning = "-I"},
    {VALUE_FOLDER, .names = "--system-include", .meaning = "-isystem"},
    {VALUE_FILE, .names = "--pre-include", .meaning = "-include"},
    {VALUE_TEXT, .names = "--x", .meaning = "-x"},
    {VALUE_TEXT, .names = "-ftemplate-depth --ftemplate-depth", .meaning = "-ftemplate-depth="},
    {VALUE_RESPONSE_FILE, .names = "-optf --options-file"},
    {VALUE_FORWARDED, .names = "-Xcompiler --compiler-options"},
    {VALUE_ARCHITECTURES, .names = "-arch --gpu-architecture -gencode --generate-code"},
    {VALUE_ALIAS, .names = "-rdc --relocatable-device-code", .meaning = "-rdc="},
    {FLAG_ALIAS, .names = "-rdc=true -dc --device-c", .meaning = "-fgpu-rdc"},
    {FLAG_ALIAS, .names = "-rdc=false -dw --device-w", .meaning = "-fno-gpu-rdc"},
    {VALUE_ALIAS, .names = "-default-stream --default-stream", .meaning = "-fgpu-default-stream="},
    {FLAG_SCOPED,
     .names = "--extended-lambda -extended-lambda --expt-extended-lambda -expt-extended-lambda",
     .meaning = "-D__CUDACC_EXTENDED_LAMBDA__", .languages = IN_CUDA},
    {FLAG_SCOPED, .names = "--expt-relaxed-constexpr -expt-relaxed-constexpr",
     .meaning = "-D__CUDACC_RELAXED_CONSTEXPR__", .languages = IN_CUDA},
    {FLAG_SCOPED, .names = "--device-debug -G", .meaning = "-D__CUDACC_DEBUG__",
     .languages = IN_CUDA},
    {FLAG_SCOPED, .names = "--extensible-whole-program -ewp", .meaning = "-D__CUDACC_EWP__",
     .languages = IN_CUDA},
    {VALUE_ALIAS, .names = "--optimize", .meaning = "-O"},
    {FLAG_ALIAS, .names = "--m64", .meaning = "-m64"},
    {VALUE_IGNORED,
     .names =
         "--output-file -odir --output-directory --dependency-output --dependency-target-name "
         "--library --library-path -ccbin --compiler-bindir -arbin --archiver-binary -ldir "
         "--libdevice-directory -target-dir --target-directory -code --gpu-code -Xptxas "
         "--ptxas-options -Xnvlink --nvlink-options -Xarchive --archive-options "
         "--linker-options -Xcudafe -Xfatbin -Xcicc --machine --threads -t -opt-info "
         "--optimization-info -Ofc --Ofast-compile -hls --host-linker-script --entries "
         "--Werror -cudart --cudart -cudadevrt --cudadevrt -dopt --dopt "
         "-ftemplate-backtrace-limit --ftemplate-backtrace-limit -split-compile "
         "--split-compile -split-compile-extended --split-compile-extended -keep-dir "
         "--keep-dir -time --time -maxrregcount --maxrregcount -ftz --ftz -prec-div --prec-div "
         "-prec-sqrt --prec-sqrt -fmad --fmad -diag-error --diag-error -diag-suppress "
         "--diag-suppress -diag-warn --diag-warn -compress-mode --compress-mode "
         "-static-global-template-stub --static-global-template-stub "
         "-device-entity-has-hidden-visibility --device-entity-has-hidden-visibility "
         "-device-stack-protector --device-stack-protector"},
    {FLAG_IGNORED,
     .names =
         "--compile --preprocess --generate-*dependenc* --debug --profile --shared --W* "
         "--disable-warnings -lineinfo --generate-line-info -dlto --dlink-time-opt -res-usage "
         "--resource-usage -src-in-ptx --source-in-ptx -err-no --display-error-number -objtemp "
         "--objdir-as-tempdir -noeh --no-exceptions -nodlink --no-device-link "
         "-forward-unknown-* --forward-unknown-* -cubin --cubin -fatbin --fatbin -ptx --ptx "
         "-optix-ir --optix-ir -ltoir --ltoir -lto --lto -keep --keep -use_fast_math "
         "--use_fast_math -restrict --restrict -extra-device-vectorization "
         "--extra-device-vectorization -keep-device-functions --keep-device-functions "
         "-no-compress --no-compress -allow-unsupported-compiler --allow-unsupported-compiler"},
    {0},
};

static const Predefined predefined[] = {
    {IN_CUDA, "-D__NVCC__ -D__CUDACC_VER_MAJOR__={major} -D__CUDACC_VER_MINOR__={minor} "
              "-D__CUDACC_VER_BUILD__={patch} -D__CUDA_API_VER_MAJOR__={major} "
              "-D__CUDA_API_VER_MINOR__={minor} -D__NVCC_DIAG_PRAGMA_SUPPORT__"},
    {0},
};

const CompilerTable compiler_nvcc = {.programs = "nvcc",
                                     .rows = rows,
                                     .parent = &compiler_clang,
                                     .predefined = predefined,
                                     .splits_values = true};
