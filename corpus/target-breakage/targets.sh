# shellcheck shell=bash
# REQUIRES: cross-targets, slow
# RUN: %bash
set -euxo pipefail

put include/sink.hpp '#pragma once' '#include <cstddef>' 'struct sink { void put(std::size_t) {} void put(unsigned) {} };'
put include/span.hpp '#pragma once' '#include <optional>' 'std::optional<int> first();'
put include/wide.h '#pragma once' 'typedef char fits[sizeof(long) == 8 ? 1 : -1];'
put .hdrcheck.yaml 'standards: [c++14, c++17, c++20]' 'targets: [i686, aarch64]'
exits 1 hdrcheck include --format json=report.json --format html=report.html
reproduces report.json
jq -e '[.findings[] | [.rule, .configurations]] == [
  ["target-breakage", ["c++14 i686", "c++17 i686", "c++20 i686"]],
  ["target-breakage", ["c++14", "c++14 aarch64", "c++14 i686"]],
  ["target-breakage", ["gnu17 i686"]]]' report.json
grep -F '"--std=c++20 --target=aarch64":"passed"' report.html
rm .hdrcheck.yaml

# Branches and headers for Windows get their real check, and those for other systems are left out.
put port/lib.h '#pragma once' '#ifdef _WIN32' '#include "win.h"' '#else' '#include "posix.h"' '#endif'
put port/posix.h '#pragma once' '#include <sys/socket.h>'
put port/win.h '#pragma once' '#include <windows.h>' 'HANDLE lib_handle(void);'
holds 'rules == [] and .coverage.targets == ["mingw"]' port --target mingw
put port/d3d.h '#pragma once' '#include <windows.h>' 'HANDLE fine(void);' 'HANDEL typo(void);'
holds 'rules == []' port
holds '[.findings[].location.file] == ["port/d3d.h"]' port --target mingw
put unix/a.h '#pragma once' '#include <sys/socket.h>'
holds 'rules == ["target-breakage"]' unix --target mingw

# What is not installed for the target is no fault of the header's.
put third/a.h '#pragma once' '#include <yaml.h>'
holds 'rules == [] and (.unchecked[0].reason | test("<yaml.h>, which is not installed for that target"))' third --target mingw
holds 'rules == [] and .summary.complete' third --target aarch64
holds 'rules == [] and (.unchecked[0].reason | test("no C.. library for musl"))' include/span.hpp --target musl

put glibc/a.h '#pragma once' '#include <sys/types.h>' '__off_t position(void);'
holds 'rules == ["target-breakage"]' glibc --target musl
put gnu/a.hpp '#pragma once' '#include <vector>' 'std::_Bit_reference bit();'
holds 'rules == ["target-breakage"]' gnu --target libc++

put own.yaml 'targets: [{name: board, flags: [--target=arm-none-eabi, -ffreestanding]}]'
holds '[.findings[].trigger.target] == ["board"]' include/wide.h --config own.yaml
holds 'rules == [] and (.unchecked | length) == 1' third --config own.yaml
refuses "not 'amiga'" include --target amiga

# They are combined with each other there, and a file that they lack is a fault.
for name in a b; do put "pair/$name.h" '#pragma once' '#include <windows.h>' "struct window { HWND $name; };"; done
holds 'rules == ["redefinition"]' pair --target mingw
put pair/b.h '#pragma once' '#include <windows.h>' '#include "gone.h"'
holds 'rules == ["not-self-contained"]' pair --target mingw

# A header's language shows also where all its code is for another system.
put system/a.h '#pragma once' '#ifdef _WIN32' '#include <windows.h>' 'namespace lib { struct window { HWND handle; }; }' '#endif'
holds 'rules == []' system --target mingw

# Clang's <cpuid.h> and MinGW's <intrin.h> disagree, which no project can mend.
put intrinsics/a.hpp '#pragma once' '#include <stdlib.h>' '#ifdef _WIN32' '#include <intrin.h>' '#endif'
holds 'rules == []' intrinsics --target mingw
