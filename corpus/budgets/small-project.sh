# shellcheck shell=bash
# No budget cuts a small project, however many macros and values it has.
# RUN: %bash
set -euo pipefail

mkdir include
for header in a b c d e; do
  {
    echo '#pragma once'
    echo '#include <stdio.h>'
    for value in $(seq 9); do printf '#if LIB_LEVEL == %d\nint %s%d(void);\n#endif\n' "$value" "$header" "$value"; done
    for macro in ONE TWO THREE; do printf '#if defined(LIB_%s) && defined(LIB_%s)\nint %s_%s(void);\n#endif\n' "$macro" "$header" "$header" "$macro"; done
  } >"include/$header.h"
done
is_whole='all(.coverage.waived[]; .source != "budget")'
holds "rules == [] and $is_whole" include

printf '#if LIB_LEVEL == 9\nint broken(;\n#endif\n' >>include/e.h
holds ".findings[0].trigger.defines == [\"LIB_LEVEL=9\"] and $is_whole" include

# Where a budget does cut, the report names it.
for budget in values guessed-standards; do
  HDRCHECK_BUDGET=0 holds "any(.coverage.waived[]; .source == \"budget\" and (.reason | test(\"$budget\")))" include
done
