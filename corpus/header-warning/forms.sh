# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

put operator/a.h '#pragma once' '#define PACKED _Pragma("pack(1)")' 'PACKED'
holds '[.findings[] | [.rule, .location.line]] == [["header-warning", 3]]' operator
put labels/a.h '#pragma once' '#pragma pack(push, outer, 1)' '#pragma pack(push, 2)' '#pragma pack(pop, outer)'
holds 'rules == []' labels

put twice/a.h '#pragma once' '#define LIMIT 1' '#define LIMIT 2'
holds '[.findings[] | [.rule, .severity]] == [["header-warning", "error"]]' twice -- -Werror
for name in a b; do put "typedefs/$name.h" '#pragma once' 'typedef int id;'; done
holds 'rules == []' typedefs -- -std=c99
holds 'rules == ["redefinition"]' typedefs -- -std=c99 -pedantic-errors

# What the newest standard deprecates is a warning, whatever the flags make of it.
put newer/a.hpp '#pragma once' 'struct lib_counter { int n; int get() { return [=] { return n; }(); } };'
holds 'rules == ["header-warning"] and (.findings[0] | .severity == "warning" and (.message | test("gnu\\+\\+23")))' newer -- -Werror
holds 'rules == []' newer --std c++17

# A macro that warns in several headers is one thing to mend.
put macro/api.h '#pragma once' '#define LIB_PURE __attribute__((no_such_attribute))'
for name in a b; do put "macro/$name.h" '#pragma once' '#include "api.h"' "LIB_PURE int $name(void);"; done
holds '[.findings[].location.file] == ["macro/api.h"]' macro
holds '[.findings[] | .location.file, .severity] == ["macro/api.h", "error"]' macro -- -Werror
