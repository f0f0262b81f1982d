# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

put 'my inc/lib/api.hpp' '#pragma once' '#ifndef FROM_BUILD' '#error "no flags"' '#endif' '#include <sycl/sycl.hpp>'
for name in a b c; do
  put "src/$name.cpp" '#include <lib/api.hpp>' "void $name(sycl::queue &q) { q.single_task<class K>([] { int $name; }); }"
done
put src/one.cpp 'int main() {}'
put src/two.cpp 'int main() {}'
put src/unbuilt.cpp 'not C++'
# SYCL's headers are found beside the compiler, which is never run.
put oneapi/bin/icpx '#!/bin/sh' 'touch ran'
chmod +x oneapi/bin/icpx
cp -r "$MOCK_SYCL" oneapi/include
put build/flags.rsp '-DFROM_BUILD "-I../my inc"'

entry() {
  jq -n --arg d "$PWD/build" --arg f "../src/$1.cpp" --arg c "$PWD/oneapi/bin/icpx" --arg o "CMakeFiles/$2.dir/$1.o" '
    {directory: $d, file: $f, command: "ccache \($c) -fsycl -fsycl-targets=spir64 -qopenmp -xHost -fno-such-flag @flags.rsp -MD -MF deps.d -fplugin=evil.so -o \($o) -c \($f)"}'
}
write_database() { jq -s . >build/compile_commands.json; }

{ entry a one; entry one one; entry b two; entry two two; } | write_database
holds 'rules == [] and .summary.complete and .summary.headers == 1 and ([.coverage.skipped[].file] | index("src/unbuilt.cpp"))' src 'my inc' -p build
# A library's sources can meet those of any executable.
{ entry a one; entry one one; entry c library | jq '.arguments = (.command | split(" ")) | del(.command)'; } | write_database
holds 'rules == ["kernel-name-conflict"]' src -p build
test "$(ls build)" = $'compile_commands.json\nflags.rsp'
test ! -e ran

# As an editor saves it.
{ printf '\xef\xbb\xbf'; sed 's/$/\r/' build/compile_commands.json; } >saved.json
holds 'rules == ["kernel-name-conflict"]' src -p saved.json

echo 'int broken(' >>src/a.cpp
exits 2 hdrcheck src -p build >out.txt
grep 'src/a.cpp: error: not checked: it does not parse as SYCL: src/a.cpp:3' out.txt
holds '[.unchecked[].reason] == ["not in the compilation database"]' src/unbuilt.cpp -p build

echo '[{"file": 3}' >build/compile_commands.json
refuses 'compile_commands.json:' src -p build
printf '[%.0s' {1..100000} >build/compile_commands.json
refuses 'depth' src -p build
