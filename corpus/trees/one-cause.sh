# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

# Headers that one file misses in one folder.
put lost/lib/all.h '#pragma once' '#include <lib/gone/a.h>' '#include <lib/gone/b.h>' '#include <lib/gone/c.h>'
holds 'rules == ["not-self-contained"]' lost

# Macros that one file takes away.
put undef/scope.h '#pragma once' '#define ROWS 2' '#define COLUMNS 3'
put undef/unscope.h '#pragma once' '#include "scope.h"' '#undef ROWS' '#undef COLUMNS'
put undef/rows.h '#pragma once' '#include "scope.h"' 'extern int rows[ROWS];'
put undef/columns.h '#pragma once' '#include "scope.h"' 'extern int columns[COLUMNS];'
holds 'rules == ["include-conflict"]' undef

# A section's guard is no feature, and a macro may promise a header.
put quiet/a.h '#pragma once' '#ifndef LIB_ext_sync' '#define LIB_ext_sync 1' 'int sync_all(void);' '#endif' \
  '#ifdef HAVE_LIB_CONFIG_H' '#include "config.h"' '#endif'
holds '[.findings[].severity] == ["note"] and [.coverage.features[].name] == ["HAVE_LIB_CONFIG_H"]' quiet
put supplied/aes.h '#pragma once' '#ifdef LIB_AES_ALT' '#include <aes_alt.h>' '#endif'
holds '[.findings[].severity] == ["note"] and (.coverage.unavailable | length) == 1' supplied

# Headers that each put back the same macro need no parse for each pair.
for i in $(seq 30); do put "same/h$i.h" '#pragma once' '#undef BEGIN' '#define BEGIN' "BEGIN int f$i(void);"; done
holds 'rules == [] and .summary.parses < 50' same --ignore target-breakage
# One that undefines a macro ahead of its definer does.
put ahead/limit.h '#pragma once' '#define LIMIT 4'
put ahead/middle.h '#pragma once' '#include "user.h"'
put ahead/user.h '#pragma once' '#undef LIMIT' '#include "limit.h"' 'extern int all[LIMIT];'
holds 'rules == ["include-conflict"]' ahead
