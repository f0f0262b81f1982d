# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

# Every value of a declared macro is tried, however the comparison is written.
mkdir values
{
  echo '#pragma once'
  for i in $(seq 9); do printf '#if LIB_LEVEL == %d\nint level%d(void);\n#endif\n' "$i" "$i"; done
  printf '#if 0x20 == (LIB_LEVEL)\nabsent last(void);\n#endif\n'
} >values/a.h
holds 'rules == ["feature-breakage"] and .findings[0].trigger.defines == ["LIB_LEVEL=0x20"]' values --feature LIB_LEVEL

# What is declared and does not fit its budget makes the run incomplete.
put many/a.h '#pragma once' '#if defined(A) || defined(B) || defined(C) || defined(D) || defined(E)' 'int f(void);' '#endif'
holds 'rules == [] and .summary.complete' many --feature={A,B,C,D,E}
HDRCHECK_BUDGET=0 holds 'rules == [] and (.unchecked[0].reason | test("declared-settings"))' many --feature={A,B,C,D,E}

# Features that nothing tests cost nothing.
set +x
holds 'rules == [] and .summary.complete and .summary.parses < 10' many --no-discover --feature=UNUSED_{1..1500}

# A macro that a header requires still gets all its values.
put required/a.h '#pragma once' '#if !LIB_API' '#error set LIB_API' '#elif LIB_API == 2' 'absent f(void);' '#endif'
put .hdrcheck.yaml 'features: [{name: LIB_API, values: [1, 2]}]' 'headers: [{match: a.h, requires: [LIB_API]}]'
holds 'rules == ["feature-breakage"] and .findings[0].trigger.defines == ["LIB_API=2"]' required
