# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

# A fault that stops a parse must fail the gate, or else the header is unchecked.
put broken/a.h '#pragma once' 'absent f(void);' 'int strong;'
for level in warning off; do
  put .hdrcheck.yaml "rules: {not-self-contained: $level}"
  holds '[.unchecked[].file] == ["broken/a.h"]' broken
done
rm .hdrcheck.yaml

# An accepted fault leaves the next one in the same header to be found.
put include/a.h '#pragma once' 'absent f(void);'
hdrcheck include --write-baseline base.jsonl
echo 'other g(void);' >>include/a.h
holds 'rules == ["not-self-contained"] and .findings[0].location.line == 3' include --baseline base.jsonl

# The project's own header cannot be "unavailable".
put own/a.h '#pragma once' '#ifdef LIB_TRACE' '#include "trcae.h"' '#endif'
put own/trace.h '#pragma once'
holds 'rules == ["feature-breakage"] and .findings[0].severity == "warning" and .coverage.unavailable == []' own
holds 'rules == ["feature-breakage"] and .findings[0].severity == "error" and .coverage.unavailable == []' own --feature LIB_TRACE

# A private header that no parse enters is not called checked.
put private/a.h '#pragma once' '#ifdef _WIN32' '#include "win.inc"' '#endif'
put private/win.inc 'not C'
holds 'rules == [] and .coverage.private == [] and any(.coverage.waived[]; .files == ["private/win.inc"])' private

# An excluded file still reaches the users of the header that includes it.
put lib/api.h '#pragma once' '#include "detail/state.h"'
put lib/detail/state.h '#pragma once' 'int counter = 0;' '#ifdef LIB_STATS' 'absent stats(void);' '#endif'
holds '(rules | sort) == ["feature-breakage", "multiple-definition"]' lib --exclude detail
holds '(rules | sort) == ["feature-breakage", "multiple-definition"]' lib/api.h
for side in 1 2; do
  put "two/$side.h" '#pragma once' "#include \"detail/$side.h\""
  put "two/detail/$side.h" '#pragma once' "#define LIMIT $side"
done
holds 'rules == ["macro-redefinition"]' two --exclude detail
