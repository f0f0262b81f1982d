# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

kernel() { put "$1" '#include <sycl/sycl.hpp>' "void $2(sycl::queue &q) { q.single_task<class K>([] {}); }" "${@:3}"; }
sycl="icpx -fsycl -isystem $MOCK_SYCL"

# Each distinct entry counts, and two builds of one source do not meet.
kernel src/a.cpp a '#if SECOND' 'void again(sycl::queue &q) { q.single_task<class K>([] {}); }' '#endif'
database "$sycl -DSECOND=0 -c src/a.cpp" "$sycl -DSECOND=0 -O2 -c src/a.cpp"
holds 'rules == [] and .summary.sources == 1' src -p .
database "$sycl -DSECOND=0 -c src/a.cpp" "$sycl -DSECOND -c src/a.cpp"
holds 'rules == ["kernel-name-conflict"]' src -p .

kernel src/a.cpp a
kernel src/b.cpp b
put unity.cxx "#include \"$PWD/src/a.cpp\"" '#include "src/b.cpp"'
database "$sycl -c unity.cxx"
holds 'rules == ["kernel-name-conflict"]' src -p .
put include/a.h '#pragma once'
database "$sycl -c elsewhere.cpp"
holds '.unchecked | length == 2' include src -p .

# Executables are known by their build files, wherever main is.
put src/main.cpp 'int main() {}'
put CMakeLists.txt 'cmake_minimum_required(VERSION 3.20)' 'project(x CXX)' "include_directories(SYSTEM $MOCK_SYCL)" \
  'add_library(main src/main.cpp)' 'target_precompile_headers(main PRIVATE <stddef.h>)' 'add_executable(a src/a.cpp)' \
  'if(AS_LIBRARY)' 'add_library(b src/b.cpp)' 'else()' 'add_executable(b src/b.cpp)' 'endif()'
cmake -S . -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
holds 'rules == [] and .summary.complete' src -p build
cmake --build build --target main
holds 'rules == [] and .summary.complete' src -p build
cmake -S . -B build -DAS_LIBRARY=ON
holds 'rules == ["kernel-name-conflict"]' src -p build

# Meson names only the precompiled form of a header.
put pch/all.hpp '#include <stddef.h>'
put lib/a.cpp 'size_t n;'
database 'g++ -Ix.p -o x.p/all.hpp.gch -c pch/all.hpp' 'g++ -Ix.p -include all.hpp -o x.p/a.o -c lib/a.cpp'
holds '.summary.complete' lib -p .
database 'clang++ -o x.p/all.hpp.pch -c pch/all.hpp' 'clang++ -include-pch x.p/all.hpp.pch -o x.p/a.o -c lib/a.cpp'
holds '.summary.complete' lib -p .

# A library is no executable for having the start of one's name.
put build.ninja 'build core_test: CXX_EXECUTABLE_LINKER__core_test_Release CMakeFiles/core_test.dir/b.o'
database "$sycl -o CMakeFiles/core.dir/a.o -c src/a.cpp" "$sycl -o CMakeFiles/core_test.dir/b.o -c src/b.cpp"
holds 'rules == ["kernel-name-conflict"]' src -p .
echo 'build core: CXX_EXECUTABLE_LINKER__core_Release CMakeFiles/core.dir/a.o' >>build.ninja
holds 'rules == [] and .summary.sources == 2' src -p .
