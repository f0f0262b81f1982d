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

# A file of switches shows where an option may be meant to be set. Its name and its comments do not.
put option/a.h '#pragma once' '#include "setup.h"' 'struct pool {' '#ifdef LIB_THREADS' 'int lock;' '#endif' 'int size; };'
put option/setup.h '#pragma once' '#define LIB_WITH_HASH'
holds '[.findings[] | .severity, (.help | test("set in setup.h"))] == ["note", true]' option
holds '[.findings[].severity] == ["warning"]' option --feature LIB_THREADS
put option/setup.h '#pragma once' '/* #undef LIB_THREADS */' '#define LIB_MAJOR 2'
holds '[.findings[].severity] == ["warning"]' option

put size/a.h '#pragma once' '#ifndef LIB_BUFFER' '#define LIB_BUFFER 16' '#endif' '#if LIB_BUFFER > 64' '#define LIB_BIG 1' '#endif' \
  'struct stream { char bytes[LIB_BUFFER]; };'
holds '[.findings[].severity] == ["note"]' size
holds '[.findings[].severity] == ["warning"]' size --feature LIB_BUFFER

put capability/a.hpp '#pragma once' '#ifndef LIB_HAS_CHAR8' '#ifdef __cpp_char8_t' '#define LIB_HAS_CHAR8 1' '#else' \
  '#define LIB_HAS_CHAR8 0' '#endif' '#endif' '#if LIB_HAS_CHAR8' 'void put(char8_t);' '#endif'
holds 'rules == []' capability

put sections/a.h '#pragma once' '#ifndef EXT_blend' '#define EXT_blend 1' 'void blend(void);' '#endif'
holds '.coverage.features == []' sections
