/* GCC, whose flags the other compilers take too. */
#include "checker/project/build/compilers/table.h"

static const FlagRow rows[] = {
    {VALUE_FOLDER, .names = "-I --include-directory", .meaning = "-I"},
    {VALUE_FOLDER, .names = "-isystem", .meaning = "-isystem"},
    {VALUE_FOLDER, .names = "-iquote", .meaning = "-iquote"},
    {VALUE_FOLDER, .names = "-idirafter --include-directory-after", .meaning = "-idirafter"},
    {VALUE_FOLDER, .names = "--sysroot -isysroot", .meaning = "--sysroot="},
    {VALUE_FILE, .names = "-include --include", .meaning = "-include"},
    {VALUE_FILE, .names = "-imacros --imacros", .meaning = "-imacros"},
    {VALUE_TEXT, .names = "-D --define-macro", .meaning = "-D"},
    {VALUE_TEXT, .names = "-U --undefine-macro", .meaning = "-U"},
    {VALUE_TEXT, .names = "-std --std", .meaning = "-std="},
    {VALUE_TEXT, .names = "-stdlib --stdlib", .meaning = "-stdlib="},
    {VALUE_TEXT, .names = "-x --language", .meaning = "-x"},
    {VALUE_WRAPPED, .names = "-Xpreprocessor"},
    {VALUE_FORWARDED, .names = "-Wp,"},
    /* The language, and the limits of the parser. */
    {FLAG_KEPT,
     .names =
         "-ansi -O -O? -Ofast -pthread -nostdinc -nostdinc++ -undef -trigraphs -fopenmp "
         "-fno-openmp -fopenmp-simd -fexceptions -fno-exceptions -frtti -fno-rtti -fcommon "
         "-fno-common -fshort-enums -fno-short-enums -fshort-wchar -fsigned-char "
         "-fno-signed-char -funsigned-char -fno-unsigned-char -fchar8_t -fno-char8_t "
         "-fms-extensions -ffreestanding -fhosted -fgnu89-inline -fno-builtin "
         "-fno-operator-names -fsized-deallocation -fno-sized-deallocation -faligned-new* "
         "-fno-aligned-new -fpack-struct* -fno-access-control -fgnu-keywords -fno-gnu-keywords "
         "-fasm -fno-asm -fdollars-in-identifiers -fno-dollars-in-identifiers "
         "-flax-vector-conversions* -ftemplate-depth=* -fconstexpr-depth=* "
         "-fno-threadsafe-statics -ffast-math -fno-fast-math -ffinite-math-only "
         "-fno-finite-math-only -fmath-errno -fno-math-errno -fPIC -fpic -fPIE -fpie"},
    {FLAG_KEPT, .names = "-W* -w -pedantic -pedantic-errors"},
    {FLAG_ALIAS, .names = "--pedantic", .meaning = "-pedantic"},
    {FLAG_ALIAS, .names = "--pedantic-errors", .meaning = "-pedantic-errors"},
    {VALUE_ALIAS, .names = "-fconstexpr-ops-limit -fconstexpr-loop-limit",
     .meaning = "-fconstexpr-steps="},
    {VALUE_TEXT, .names = "-ftemplate-depth-", .meaning = "-ftemplate-depth="},
    {FLAG_KEPT, .names = "-fconstexpr-steps=*"},
    {FLAG_ALIAS, .names = "-fsanitize=address* -fsanitize=*,address*",
     .meaning = "-D__SANITIZE_ADDRESS__"},
    {FLAG_ALIAS, .names = "-fsanitize=thread* -fsanitize=*,thread*",
     .meaning = "-D__SANITIZE_THREAD__"},
    {FLAG_KEPT, .names = "-fcoroutines"},
    {FLAG_LOST, .names = "-fconcepts*"},
    {FLAG_ALIAS, .names = "-fopenacc", .meaning = "-D_OPENACC=201711"},
    {FLAG_ALIAS, .names = "-fpermissive",
     .meaning = "-Wno-c++11-narrowing -Wno-int-conversion -Wno-implicit-int "
                "-Wno-implicit-function-declaration -Wno-incompatible-pointer-types"},
    /* The processor and its instruction sets. One that clang lacks is named in the report. */
    {FLAG_KEPT, .names = "-m*"},
    {FLAG_IGNORED,
     .names =
         "-mtune=* -mfpmath=* -mprefer-* -m*omit-leaf-frame-pointer -mtls-* -mindirect-branch* "
         "-mfunction-return=* -mrecord-mcount -mfentry -mthumb-interwork"},
    {VALUE_LOST,
     .names = "-iprefix -iwithprefix -iwithprefixbefore -imultilib -imultiarch -specs --specs "
              "-wrapper"},
    {FLAG_LOST, .names = "-fplugin* -fmodule-header* -finput-charset=* -I-"},
    /* Outputs, code generation and the link. Nothing that writes a file is applied. */
    {VALUE_IGNORED,
     .names = "-o --output -MF -MT -MQ -B --prefix -L -l -T -u -z --param -dumpdir -dumpbase "
              "-dumpbase-ext -aux-info -Xlinker -Xassembler"},
    {FLAG_IGNORED,
     .names =
         "-c -S -E -v -H -P -C -CC -d? -### -- -s -p -pg -r -pipe -M* "
         "-Wl,* -Wa,* -Wfatal-errors -g* -save-* --save-* --coverage -coverage --verbose "
         "--version --help* -print-* --print-* --write-* --dependencies --user-dependencies "
         "-shared* -static* -pie -no-pie -rdynamic -nostdlib* -nostartfiles -nodefaultlibs "
         "-no-canonical-prefixes -fsyntax-only -fuse-ld=* -fmodules-ts -fmodule-mapper=* "
         "-fdeps-* -fpch-* -fmax-errors=* -fmessage-length=* -f*diagnostics* "
         "-f*-backtrace-limit* -f*-prefix-map=* -fdump-* -fopt-info* -ftime-* -fstack-usage "
         "-fcallgraph-info* -fsave-optimization-record* -frecord-gcc-switches -frandom-seed=* "
         "-fanalyzer -f*profile* -ftest-coverage -f*sanitize* -f*lto* -f*visibility* "
         "-f*stack-protector* -f*stack-clash-protection -fstack-check* -fcf-protection* "
         "-fhardened -ftrivial-auto-var-init=* -fzero-* -fstrict-flex-arrays* "
         "-f*strict-aliasing -f*strict-overflow -f*strict-enums -f*wrapv -f*trapv "
         "-f*omit-frame-pointer -f*unwind-tables -f*non-call-exceptions -f*-sections -fno-pic "
         "-fno-PIC -fno-pie -fno-PIE -f*plt -f*semantic-interposition -ftls-model=* -fno-ident "
         "-fno-gnu-unique -f*use-cxa-atexit -f*check-new -fno-builtin-* "
         "-f*delete-null-pointer-checks -f*lifetime-dse* -fno-elide-constructors -f*inline* "
         "-f*unroll* -f*tree-* -f*vectorize -fvect-* -f*ipa-* -f*align-* -f*sibling-calls "
         "-fmerge-* -fdevirtualize* -finstrument-functions* -fdebug-* -fvar-tracking* "
         "-ffp-contract=* -fexcess-precision=* -f*-math -f*unsafe-math-optimizations "
         "-f*signed-zeros -fcx-* -fexec-charset=* -fext-numeric-literals "
         "-fabi-version=*"},
    {0},
};

static const Predefined predefined[] = {
    {IN_PLAIN, "-fgnuc-version={major}.{minor}.{patch} -D__builtin_va_arg_pack()=0 "
               "-D__builtin_va_arg_pack_len()=0"},
    {0},
};

const CompilerTable compiler_gcc = {
    .programs = "gcc g++ gcc-* g++-* *-gcc *-g++ *-gcc-* *-g++-* *-cc *-c++",
    .rows = rows,
    .predefined = predefined};
