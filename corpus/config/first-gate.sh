# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

turn_on() (
  cd "$1"
  hdrcheck --init include
  hdrcheck --write-baseline .hdrcheck-baseline.jsonl
  echo 'baseline: .hdrcheck-baseline.jsonl' >>.hdrcheck.yaml
  hdrcheck
)

put faulty/include/lib/all.h '#pragma once' 'typedef int handle;' '#include "part.h"' '#include "detail/impl.h"'
put faulty/include/lib/part.h '#pragma once' 'handle open_it(void);'
put faulty/include/lib/detail/impl.h '#pragma once' 'int strong;'
put faulty/include/lib/qt.h '#pragma once' '#include <absent/sdk.h>'
put faulty/include/lib/uses_qt.h '#pragma once' '#include "qt.h"'
turn_on faulty
grep -E '^  - include/lib/qt.h +# needs <absent/sdk.h>' faulty/.hdrcheck.yaml
grep -F 'role: part' faulty/.hdrcheck.yaml
grep -F '# internal: [detail]' faulty/.hdrcheck.yaml

# A warning under a discovered macro does not become an error.
put passing/include/a.h '#pragma once' '#ifdef LIB_OLD' 'FILE *old(void);' '#endif'
(cd passing && hdrcheck --init include && holds '[.findings[].severity] == ["warning"]')
