# shellcheck shell=bash
# RUN: %bash
set -euo pipefail

# However many headers there are, each victim of a macro is named.
mkdir include
for i in $(seq 450); do printf '#pragma once\nstruct s%d { int i; };\n' "$i" >"include/plain$i.h"; done
echo '#pragma once' >include/macros.h
for i in $(seq 12); do
  echo "#define field$i 0" >>include/macros.h
  put "include/victim$i.h" '#pragma once' "struct v$i { int field$i; };"
done
holds '(rules | unique) == ["include-conflict"] and .summary.complete and
  ([.findings[] | .location.file, .related[].file | select(test("victim"))] | unique | length) == 12' include
