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
holds 'rules == ["redefinition"] and .findings[0].trigger.defines == ["LIB_NET"]' lacks

# A tag that is first named in a prototype, among headers that would declare it ahead.
put tag/b.h '#pragma once' 'int use(struct tag *);'
for name in a c d e; do put "tag/$name.h" '#pragma once' 'struct tag;'; done
echo 'int use(struct tag *);' >>tag/d.h
holds 'rules == ["include-conflict"]' tag
