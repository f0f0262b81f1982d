# shellcheck shell=bash
# RUN: %bash
# The code shows whether a near miss is meant. A comment does not.
set -euxo pipefail

is_meant() {
  put include/a.h '#pragma once' "$@"
  holds 'rules == [] and .coverage.languages.c == 1' include
}
is_typo() {
  put include/a.h '#pragma once' "$@"
  holds 'rules == ["feature-macro-typo"]' include
}

is_meant '#ifdef LIB_TRACES' '#endif' '#define LIB_TRACE(text) (void)text'
is_meant '#ifdef lib_EXPORTS' '#define LIB_EXPORT __attribute__((used))' '#endif'
is_meant '#ifdef LIB_EXPORTS' '#define LIB_EXPORT __attribute__((used))' '#endif'
is_meant '#define HAVE_ST_TIME 1' '#ifdef HAVE___ST_TIME' '#define lib_time __st_time' '#endif'
is_typo '#define LIB_TRACE 1' '/* #undef LIB_TRACES */' '#ifdef LIB_TRACES' '#endif'
is_typo '#ifndef LIB_ASERT' '#define LIB_ASSERT(test) (void)(test)' '#endif'
is_typo '#define LIB_TRACE(text) (void)text' '#ifdef LIB_TRACE' '#endif' '#ifdef LIB_TRACES' '#endif'
