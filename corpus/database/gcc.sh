# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

# A GCC 14 in a prefix of its own. Only clang's lack of its built-in functions is modelled.
own=tools/lib/gcc/x86_64-linux-gnu/14/include
put tools/bin/gcc ''
put tools/bin/g++ ''
put $own/stddef.h '#error only for GCC'
put $own/stdatomic.h '#error only for GCC'
put $own/quadmath.h 'typedef long double quad;'
needs_14=('#pragma once' '#if __GNUC__ < 14' '#error GCC 14 is needed' '#endif')

# The project sees GCC's version and its further headers, and the C library still suits clang.
put c/a.h "${needs_14[@]}" '#include <complex.h>' '#include <math.h>' '#include <quadmath.h>' '#include <stdatomic.h>' \
  '#include <stdlib.h>' '#include <tgmath.h>' 'double complex turn(quad angle);' \
  'static inline int is_trap(atomic_int *n, double x) { return atomic_load(n) + issignaling(sqrt(x)); }'
put a.c '#include <a.h>'
database "$PWD/tools/bin/gcc -D_GNU_SOURCE -Ic -c a.c"
holds 'rules == [] and .summary.complete' c -p .
put cxx/a.hpp "${needs_14[@]}" '#include <cmath>' '#include <cstdlib>' 'inline int size() { return std::abs(-1); }'
put a.cpp '#include <a.hpp>'
database "$PWD/tools/bin/g++ -Icxx -c a.cpp"
holds 'rules == [] and .summary.complete' cxx -p .

# A header that knows clang keeps clang's version, and takes GCC's from no other header.
put cxx/b.hpp '#pragma once' '#if __GNUC__ >= 7' 'inline int b() { return __builtin_only_in_gcc(); }' \
  '#elif defined __clang__' 'inline int b() { return 0; }' '#endif'
holds 'rules == [] and .summary.complete' cxx -p .

# A fault in a branch for that version is found, whatever a comment names.
put cxx/b.hpp '#pragma once' '// Not tried with __clang__.' '#define VERSION (__GNUC__ * 100)' '#if VERSION >= 1400' 'gone b;' '#endif'
holds '[.findings[].location.file] == ["cxx/b.hpp"]' cxx -p .
