# shellcheck shell=bash
# A header for C++ may give the C headers their linkage, also those that come through another.
# RUN: %bash
set -euxo pipefail

put include/core.h '#pragma once' 'typedef struct state state;' 'state *open_state(void);'
put include/extra.h '#pragma once' '#include "core.h"' 'int extra(state *s);'
put include/more.h '#pragma once' 'int more(void);'
put include/all.hpp 'extern "C" {' '#include "core.h"' '#include "extra.h"' '#include "more.h"' '}'
holds 'rules == [] and .summary.headers == 4' include
put include/left_out.h '#pragma once' 'int left_out(void);'
holds 'rules == ["missing-extern-c"] and .findings[0].location.file == "include/left_out.h"' include
