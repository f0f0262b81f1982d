# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

# A macro that only changes definitions needs a parse if code uses one: directly, through another, or by pasting.
header() {
  put include/a.h '#pragma once' '#ifdef LIB_WIDE' '#define LIB_TYPE_1 unknown' '#else' '#define LIB_TYPE_1 int' '#endif' "$@"
}
header 'int a(void);'
holds 'rules == []' include
header 'LIB_TYPE_1 a(void);'
holds 'rules == ["feature-breakage"]' include
header '#define LIB_RESULT LIB_TYPE_1' 'LIB_RESULT a(void);'
holds 'rules == ["feature-breakage"]' include
header '#define LIB_RESULT(n) LIB_TYPE_##n' 'LIB_RESULT(1) a(void);'
holds 'rules == ["feature-breakage"]' include

# The definitions themselves still count.
header '#ifdef LIB_WIDE' '#define LIB_SIZE 8' '#endif'
put include/b.h '#pragma once' '#define LIB_SIZE 4'
holds 'rules == ["macro-redefinition"]' include
