# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

# One line conflicts with two headers.
put two/a.h '#pragma once' '#define size_of(x) 1'
put two/b.h '#pragma once' '#define item 2'
put two/c.h '#pragma once' 'int size_of(int item, int more);'
holds '(rules | unique) == ["include-conflict"]' two

# Another file with the same text is another file to #pragma once.
put copy/old/box.h '#pragma once' 'enum box { BOX };'
cp copy/old/box.h copy/box.h
holds 'rules == ["redefinition"]' copy

# A header that lacks an outside file under the macro does not keep the others from meeting under it.
put lacks/a.h '#pragma once' '#ifdef LIB_NET' '#include <absent/net.h>' '#endif'
for side in b c; do put "lacks/$side.h" '#pragma once' '#ifdef LIB_NET' "struct peer { int $side; };" '#endif'; done
holds '[.findings[] | [.severity, .rule, .trigger.defines[]]] ==
  [["note", "feature-breakage", "LIB_NET"], ["error", "redefinition", "LIB_NET"]]' lacks

# Only under a macro does a header use what another keeps out of their shared include.
put later/base.h '#pragma once' '#ifndef LEAN' 'typedef long ticks;' '#endif'
put later/lean.h '#pragma once' '#define LEAN' '#include "base.h"'
put later/clock.h '#pragma once' '#include "base.h"' '#ifdef LIB_CLOCK' 'ticks now(void);' '#endif'
for name in a m z; do put "later/$name.h" '#pragma once' '#include "base.h"'; done
holds 'rules == ["include-conflict"] and .findings[0].trigger.defines == ["LIB_CLOCK"]' later --feature LIB_CLOCK

# A tag that is first named in a prototype, among headers that would declare it ahead.
put tag/b.h '#pragma once' 'int use(struct tag *);'
for name in a c d e; do put "tag/$name.h" '#pragma once' 'struct tag;'; done
echo 'int use(struct tag *);' >>tag/d.h
holds 'rules == ["header-warning", "include-conflict"]' tag
