# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

# means CONDITION COMMAND: the header's condition holds under that command.
means() {
  put include/a.hpp '#pragma once' "#if !($1)" '#error "lost"' '#endif'
  put a.cpp '#include <a.hpp>'
  database "$2 -Iinclude -c a.cpp"
  holds 'rules == [] and .summary.complete and .coverage.flags_not_applied == []' include -p . --no-discover
}
means 'defined _OPENMP' 'icpx -qopenmp'
means 'defined _OPENMP' 'clang++ -fopenmp=libomp'
means 'defined __AVX2__ && A' 'icpx -xCORE-AVX2 -Xshardware -DA -Xsycl-target-backend=spir64 -DA=0'
means 'defined __SSSE3__ && A == 1 && B == 2' 'nvcc -DA=1,B=2 -Xcompiler -mssse3,-Wall'
means 'A && B' 'g++ -Wp,-DA,-MD,deps.d -Xpreprocessor -D -Xpreprocessor B'
means '!defined DEVICE && HOST' 'clang++ -Xarch_device -DDEVICE -Xarch_host -DHOST'
means '__GNUC__ > 4' 'g++'
means '__SIZEOF_POINTER__ == 4 && defined __thumb__' 'arm-none-eabi-g++ -mcpu=cortex-m4 -mthumb'
put root/opt/dep.h ''
means '__has_include(<dep.h>)' "g++ --sysroot=$PWD/root -I=/opt"
means '__cplusplus > 202000' 'clang++ -std=c++20 @a.cpp.o.modmap'

put both/a.h '#pragma once' '#if A + B != 3' '#error "lost"' '#endif'
hdrcheck both --no-discover -- -DA=1,B=2 -arch=sm_80 -Werror all-warnings

database 'g++ -fno-such-flag -mno-such-set -fplugin=x.so -Wall -g -flto -Iinclude -std=c++20 -c a.cpp'
holds '.coverage.flags_not_applied == ["-fno-such-flag", "-fplugin=x.so", "-mno-such-set"]' include -p .
hdrcheck include -p . | grep 'flags that were not applied: -fno-such-flag'

put include/a.hpp '#pragma once' '#include <stdio.h>'
database 'msp430-elf-g++ -Iinclude -c a.cpp'
holds 'rules == [] and (.unchecked[0].reason | contains("no standard library for msp430-elf"))' include -p .
