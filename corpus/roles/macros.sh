# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

put inner/a.h '#pragma once' '#ifdef LIB_BUILDING' '#include "private/state.h"' 'state *current(void);' '#endif' \
  '#ifdef LIB_DOC' 'see_below thing;' '#endif' '#ifdef LIB_DLL' '__declspec(dllimport) int f(void);' '#endif'
holds 'rules == [] and [.coverage.waived[].defines] == [["LIB_BUILDING", "LIB_DOC"]]' inner
holds 'rules == ["feature-breakage"]' inner --feature LIB_DOC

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
