# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

put include/lib-2.0/lib/a.h '#pragma once' '#include <lib/b.h>'
put include/lib-2.0/lib/b.h '#pragma once' 'int b(void);'
put include/lib-2.0/lib.h '#pragma once' '#include <lib/a.h>'
for path in include include/lib-2.0 include/lib-2.0/lib; do holds 'rules == []' "$path"; done

# One stray name is a fault, and makes no root.
put stray/include/lib/a.h '#pragma once' '#include <lib/b.h>' '#include <b.h>'
put stray/include/lib/b.h '#pragma once'
holds 'rules == ["not-self-contained"]' stray/include
