# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

put tools/a.h '#pragma once' '#ifdef LIB_DOXYGEN_ONLY' 'see below;' '#endif' '#ifdef WINVER' 'int f(;' '#endif' \
  '#ifdef __reserved' 'int g(;' '#endif'
holds 'rules == [] and [.coverage.waived[].defines] == [["LIB_DOXYGEN_ONLY", "WINVER"]]
  and .coverage.macros_not_varied == ["LIB_DOXYGEN_ONLY", "WINVER", "__reserved"]' tools
holds 'rules == ["feature-breakage"]' tools --feature WINVER

# A name that the system's headers use in their code is no switch.
put code/a.h '#pragma once' '#include <stdlib.h>' '#ifdef quot' '#warning "quot is a macro"' '#endif'
holds 'rules == [] and .coverage.macros_not_varied == ["quot"]' code

put option/config.h '#pragma once' '/* #undef LIB_THREADS */'
put option/a.h '#pragma once' '#include "config.h"' 'struct pool {' '#ifdef LIB_THREADS' 'int lock;' '#endif' 'int size; };'
holds 'rules == [] and (.coverage.waived[0].reason | test("fixed when the library is built"))' option
put option/config.h '#pragma once'
holds 'rules == ["layout-drift"]' option

put size/a.h '#pragma once' '#ifndef LIB_BUFFER' '#define LIB_BUFFER 16' '#endif' '#if LIB_BUFFER > 64' '#define LIB_BIG 1' '#endif' \
  'struct stream { char bytes[LIB_BUFFER]; };'
holds 'rules == []' size
holds 'rules == ["layout-drift"]' size --feature LIB_BUFFER

put capability/a.hpp '#pragma once' '#ifndef LIB_HAS_CHAR8' '#ifdef __cpp_char8_t' '#define LIB_HAS_CHAR8 1' '#else' \
  '#define LIB_HAS_CHAR8 0' '#endif' '#endif' '#if LIB_HAS_CHAR8' 'void put(char8_t);' '#endif'
holds 'rules == []' capability

put sections/a.h '#pragma once' '#ifndef EXT_blend' '#define EXT_blend 1' 'void blend(void);' '#endif'
holds '.coverage.features == []' sections
