# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

put c/a.h '#pragma once' 'typedef int bool;'
holds '[.findings[] | [.rule, .severity, .trigger.standard]] == [["target-breakage", "warning", "gnu23"]]' c
holds '[.findings[] | [.severity, .configurations]] == [["error", ["c23"]]]' c --std c99,c17,c23
holds 'rules == [] and .coverage.standards == ["c17", "c99"]' c --std c99,c17
holds 'rules == []' c --no-discover
refuses "not 'c++19'" c --std c++19

# A large project is tried as a whole first.
put cxx/a.hpp '#pragma once' '#include <memory>' 'typedef std::allocator<int>::rebind<char>::other chars;'
put cxx/b.hpp '#pragma once' '#include "a.hpp"'
HDRCHECK_BUDGET=0 holds '[.findings[] | [.location.file, .trigger.includes]] == [["cxx/a.hpp", ["a.hpp"]]]' cxx

# An older standard is tried where the header or its includes test for it. Its branch for that one must
# compile, whatever other headers need.
put old/a.hpp '#pragma once' '#if __cplusplus >= 201703L' 'inline int next = 1;' '#else' 'gone next;' '#endif'
holds '[.findings[].trigger.standard] == ["gnu++14"]' old
put old/config.hpp '#pragma once' '#if __cplusplus >= 201703L' '#define LIB_17 1' '#endif'
for i in 1 2 3; do
  put "old/new$i.hpp" '#pragma once' '#include "config.hpp"' '#include <optional>' "std::optional<int> get$i();"
done
verdict='[.findings[].location.file] == ["old/a.hpp"] and any(.coverage.waived[]; .reason | test("not to be for use as gnu..14"))'
holds "$verdict" old
HDRCHECK_BUDGET=0 holds "$verdict" old
put refusing/a.hpp '#pragma once' '#if __cplusplus < 201703L' '#error needs C++17' '#endif' 'namespace lib {}'
holds 'rules == []' refusing

put rtti/a.hpp '#pragma once' '#include <typeinfo>' 'inline const char *name() { return typeid(int).name(); }'
holds 'rules == []' rtti
put rtti/config.hpp '#pragma once' '#ifdef __GXX_RTTI' '#define LIB_RTTI 1' '#endif'
holds 'rules == []' rtti
echo '#include "config.hpp"' >>rtti/a.hpp
holds '[.findings[].trigger.without] == ["rtti"]' rtti

# A run without a standard keeps what the baseline has for it.
hdrcheck c --std c17,c23 --write-baseline base.jsonl
hdrcheck c --std c17 --write-baseline base.jsonl
hdrcheck c --std c17,c23 --baseline base.jsonl --fail-on warning
