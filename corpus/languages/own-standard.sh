# shellcheck shell=bash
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
