# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

put include/a.hpp '#pragma once' '#include <algorithm>' '#include <limits>' 'inline int most() { return std::numeric_limits<int>::max(); }'
put include/b.hpp '#pragma once' 'enum class Answer { None, Some };'
put include/safe.hpp '#pragma once' '#include <algorithm>' 'inline int least(int a) { return (std::min)(a, 0); }'
holds 'rules == []' include
for each in windows:a.hpp x11:b.hpp; do
  exits 1 hdrcheck include --with "${each%:*}" --format json=report.json
  jq -e --arg file "include/${each#*:}" '[.findings[] | [.rule, .location.file]] == [["include-conflict", $file]]' report.json
  reproduces report.json
  exits 1 grep built-in report.json
done
