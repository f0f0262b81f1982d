# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

put include/base.h '#pragma once' '#include <absent/sdk.h>'
for name in a b c d e; do put "include/$name.h" '#pragma once' '#include "base.h"' "#ifdef LIB_$name" '#endif'; done
put include/free.h '#pragma once'
exits 1 hdrcheck include --format json=r.json --format junit=r.xml --format markdown=r.md --format text 2>said.txt >r.txt
grep -F 'one fault blocks 6 of 7 headers' said.txt
jq -e '.summary.blocked == 6 and .summary.errors == 1 and .coverage.settings == 0' r.json
grep -F 'skipped="6"' r.xml
grep -F '1 error, 6 headers blocked' r.md
grep -F 'checked 1 of 7 headers' r.txt
