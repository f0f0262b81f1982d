# shellcheck shell=bash
# REQUIRES: slow
# RUN: %bash
set -euxo pipefail

checked_as() { echo "[.coverage.waived[].reason | select(test(\"and so checked as\"))[-7:]] == $1"; }

# A header gets the oldest standard that it needs, for its syntax, its library or its own test.
put syntax/a.hpp '#pragma once' 'consteval int one() { return 1; }'
put library/a.hpp '#pragma once' '#include <string>' 'inline bool is_flag(const std::string &s) { return s.starts_with("-"); }'
put refusing/a.hpp '#pragma once' '#if __cplusplus < 202002L' '#error needs C++20' '#endif'
for tree in syntax library refusing; do holds "rules == [] and $(checked_as '["gnu++20"]')" $tree; done
put newest/a.hpp '#pragma once' 'struct box { int get(this box self) { return 1; } };'
holds "rules == [] and $(checked_as '["gnu++23"]')" newest
# A standard that is stated holds.
holds 'rules == ["not-self-contained"]' syntax -- -std=c++17
holds 'rules == ["not-self-contained"]' syntax --std c++17

# It is still checked for its includes there.
put lacking/a.hpp '#pragma once' '#include <cstddef>' 'std::span<int> rest();'
holds 'rules == ["not-self-contained"] and (.findings[0].help | test("<span>"))' lacking

# A newer standard excuses neither an include that its library brings along, nor a broken older branch.
put along/a.hpp '#pragma once' '#include <memory>' 'inline void end_line(std::ostream &out) { out.flush(); }'
put branch/a.hpp '#pragma once' '#if __cplusplus >= 202002L' 'consteval int one() { return 1; }' '#else' 'gone one();' '#endif'
for tree in along branch; do holds "rules == [\"not-self-contained\"] and $(checked_as '[]')" $tree; done

# Two headers with different standards are combined in the newer one.
echo 'struct twin {};' >>syntax/a.hpp
put syntax/b.hpp '#pragma once' 'struct twin {};'
holds 'rules == ["redefinition"]' syntax

# One that does not compile in the other's standard is not combined with it, and keeps its own finding.
put apart/new.hpp '#pragma once' 'consteval int one() { return 1; }'
put apart/old.hpp '#pragma once' 'struct job { int requires; };'
holds '[.findings[] | [.rule, .severity]] == [["target-breakage", "warning"]] and
  any(.coverage.waived[]; .reason | test("one needs gnu..20"))' apart

# A C header gets C23 only if nothing else takes it, and if includes would not do.
put c23/a.h '#pragma once' 'typedef typeof_unqual(nullptr) nothing;'
holds 'rules == [] and [.coverage.waived[].reason] == ["not for gnu17, and so checked as gnu23"]' c23
put c23/b.h '#pragma once' 'struct flags { _Bool class; };'
holds 'rules == []' c23
put c23/a.h '#pragma once' 'bool is_new(int class);'
holds 'rules == ["not-self-contained"] and (.findings[0].help | test("stdbool"))' c23
put c23/a.h '#pragma once' 'struct twice { int class; };' 'struct twice { int class; };'
holds 'rules == ["redefinition"]' c23
