# shellcheck shell=bash
# RUN: %bash
# Only a convention or a `main` shows that one source sets a macro, and a declaration overrules the convention.
set -euxo pipefail

under() {
  put include/a.hpp '#pragma once' 'int area();' "#ifdef $1" 'int area() { return 1; }' "${@:2}" '#endif'
}
is_excused='rules == [] and any(.coverage.waived[]; .reason | test("one source"))'

under LIB_IMPLEMENTATION
holds "$is_excused" include
holds 'rules == ["multiple-definition"]' include --feature LIB_IMPLEMENTATION
put .hdrcheck.yaml 'headers: [{match: "*", requires: [LIB_IMPLEMENTATION]}]'
holds "$is_excused" include
rm .hdrcheck.yaml
under LIB_RUN 'int main() { return area(); }'
holds "$is_excused" include
for macro in LIB_SOURCE_LINES LIB_WITH_MAIN_LOOP LIB_SIMPLE LIB_REIMPLEMENTATION; do
  under $macro
  holds 'rules == ["multiple-definition"]' include
done
