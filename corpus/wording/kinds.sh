# shellcheck shell=bash
# libclang gives an error no identity but its text. These pin the texts that decide a rule.
# RUN: %bash
set -euxo pipefail

# pair RULE FIRST SECOND
pair() {
  rm -rf include
  put include/a.hpp '#pragma once' 'template <class T> struct box {};' "$2"
  put include/b.hpp '#pragma once' "$3"
  holds "rules == [\"$1\"]" include
}
pair macro-redefinition '#define N 1' '#define N 2'
pair redefinition 'struct n {};' 'struct n {};'
pair redefinition 'extern int n;' 'int n();'
pair redefinition 'typedef int n;' 'typedef long n;'
pair redefinition 'using n = int;' 'using n = long;'
pair redefinition 'typedef int n;' 'struct n {};'
pair redefinition 'using n = int;' 'struct n {};'
pair redefinition 'template <class T> using n = int;' 'template <class T> using n = long;'
pair redefinition 'void n(int = 1);' 'void n(int = 1);'
pair include-conflict '#define N' $'#ifdef N\nstatic_assert(false, "redefinition of n");\n#endif'
pair include-conflict '#define N' $'#ifdef N\n#pragma GCC error "\'n\' macro redefined"\n#endif'

# lacks CODE: the help must name the header that has what the code lacks.
lacks() {
  rm -rf include
  put include/has.hpp '#pragma once' 'struct type {}; template <class T> struct box {}; int value();'
  put include/a.hpp '#pragma once' "$1"
  holds 'rules == ["not-self-contained"] and (.findings[0].help | test("has.hpp"))' include
}
lacks 'type f();'
lacks 'box<int> f();'
lacks 'inline int f() { return value(); }'
lacks 'struct type; struct outer { type t; };'
lacks 'template <class T> struct box; struct outer { box<int> b; };'

# Only the branches that the compiler takes count, also in a file that it reads twice.
put twice/part.inc '#if STEP == 1' '#define first 1' '#else' '#define second 2' '#endif'
put twice/a.h '#pragma once' '#define STEP 1' '#include "part.inc"' '#undef STEP' '#define STEP 2' '#include "part.inc"'
put twice/b.h '#pragma once' '#undef second'
put twice/c.h '#pragma once' 'struct c { int second; };'
holds 'rules == ["include-conflict"] and (.findings[0].message | test("c.h breaks after a.h"))' twice
