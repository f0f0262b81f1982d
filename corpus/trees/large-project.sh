# shellcheck shell=bash
# Past its economies, a large project still gets each fault under a discovered macro.
# RUN: %bash
set -euo pipefail

mkdir include
{
  printf '#pragma once\n/* '
  head -c 9000000 /dev/zero | tr '\0' x
  printf ' */\n'
} >include/bulk.h
cat >include/config.h <<'END'
#pragma once
#include "bulk.h"
#ifdef LIB_SDK
#define LIB_BACKEND <absent/sdk.h>
#else
#define LIB_BACKEND "bulk.h"
#endif
END
cat >include/types.h <<'END'
#pragma once
#include "bulk.h"
#ifndef LIB_LEAN
#include <stdint.h>
#endif
END
for side in left right; do
  printf '#pragma once\n#include "bulk.h"\n#ifdef LIB_EXTRA\nstruct extra { int %s; };\n#endif\n' "$side" >"include/$side.h"
done
printf '#pragma once\n#include "types.h"\nuint8_t lean(void);\n' >include/lean.h
for i in $(seq 60); do
  printf '#pragma once\n#include "config.h"\n#include "types.h"\n#include LIB_BACKEND\n' >"include/user$i.h"
done

exits 1 hdrcheck include --format json=report.json
jq -e '[.findings[] | [.severity, .rule, .trigger.defines[]]] == [["warning", "feature-breakage", "LIB_LEAN"],
  ["error", "redefinition", "LIB_EXTRA"], ["note", "feature-breakage", "LIB_SDK"]]' report.json
jq -e '[.coverage.unavailable[].defines[]] == ["LIB_SDK"]' report.json
jq -e '[.coverage.features[] | select(.every_header_alone | not).name] == ["LIB_LEAN", "LIB_SDK"]' report.json
# Neither the lost include nor the unavailable setting costs a parse of each user.
jq -e '.summary.parses < 170' report.json
