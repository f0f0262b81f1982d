# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

# A source that fails for a header's reported fault is affected by it, not unchecked.
put include/a.h '#pragma once' 'uint32_t f(void);'
put src/a.c '#include <a.h>'
holds '.summary.complete and .findings[0].affected == ["include/a.h", "src/a.c"]' include src
holds '[.unchecked[].file] == ["src/a.c"]' src -- -Iinclude
