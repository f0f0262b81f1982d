# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

accept() {
  hdrcheck "$1" --write-baseline "$1.jsonl"
  holds 'rules == [] and .coverage.accepted > 0' "$1" --baseline "$1.jsonl"
}

# A new victim.
put victim/macro.h '#pragma once' '#define near 1'
put victim/a.h '#pragma once' 'struct a { int near; };'
accept victim
put victim/b.h '#pragma once' 'struct b { int near; };'
holds 'rules == ["include-conflict"] and .findings[0].location.file == "victim/b.h"' victim --baseline victim.jsonl

# A new culprit.
rm victim/b.h
put victim/again.h '#pragma once' '#define near 1'
holds 'rules == ["include-conflict"]' victim --baseline victim.jsonl

# A fault that loses its condition.
put condition/a.h '#pragma once' 'typedef int id;'
put condition/b.h '#pragma once' '#ifdef LIB_WIDE' 'typedef long id;' '#endif'
accept condition
put condition/b.h '#pragma once' 'typedef long id;'
holds 'rules == ["redefinition"]' condition --baseline condition.jsonl

# A renamed file keeps what was accepted, and a copy does not get it.
put moved/a.h '#pragma once' 'int counter = 0;'
accept moved
mv moved/a.h moved/b.h
holds 'rules == []' moved --baseline moved.jsonl
put moved/a.h '#pragma once' 'int counter = 0;' 'int f(void);'
holds 'any(rules[]; . == "multiple-definition")' moved --baseline moved.jsonl

# A comment is for the name on its line.
put comment/a.h '#pragma once' 'struct one { int a; };' 'struct two { int a; };'
put comment/b.h '#pragma once' 'struct one { int b; }; // hdrcheck: ignore[redefinition]'
holds 'rules == []' comment
echo 'struct two { int b; };' >>comment/b.h
holds 'rules == ["redefinition"] and .findings[0].location.line == 3' comment

# It answers for one other file.
put shared/macro.h '#pragma once' '#define near 1 // hdrcheck: ignore[include-conflict]'
put shared/a.h '#pragma once' 'struct a { int near; };'
holds 'rules == []' shared
put shared/b.h '#pragma once' 'struct b { int near; };'
holds 'rules == ["include-conflict"]' shared
put shared/b.h '#pragma once' 'struct b { int near; }; // hdrcheck: ignore[include-conflict]'
holds 'rules == []' shared
put comment/b.h '#pragma once' 'struct one { int b; }; // hdrcheck: ignore[redefinition]'
put comment/c.h '#pragma once' 'struct one { int c; };'
holds 'rules == ["redefinition"]' comment

# A namesake in another scope, and another overload.
for side in a b; do put "namesake/$side.hpp" '#pragma once' "namespace one { struct s { int $side; }; }" "inline int f(int $side) { return 0; }"; done
accept namesake
for more in 'namespace two { struct s {}; }' 'inline int f(long) { return 0; }'; do
  cp -r namesake kept
  echo "$more" | tee -a namesake/a.hpp >>namesake/b.hpp
  holds 'rules == ["redefinition"]' namesake --baseline namesake.jsonl
  rm -r namesake && mv kept namesake
done
