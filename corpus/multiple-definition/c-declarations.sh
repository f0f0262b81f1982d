# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

put pair/a.h '#pragma once' 'inline int twice(int i) { return 2 * i; }'
put pair/b.h '#pragma once' 'inline int twice(int i);'
holds 'rules == []' pair
put pair/b.h '#pragma once' 'int twice(int i);'
holds 'rules == ["multiple-definition"] and (.findings[0].trigger.includes | length) == 2' pair
put pair/b.h '#pragma once' '#include "a.h"' 'int twice(int i);'
holds 'rules == ["multiple-definition"] and .findings[0].trigger.includes == ["b.h"]' pair

put alias/a.h '#pragma once' 'static int own(void) { return 1; }' 'int other(void) __attribute__((alias("own")));'
holds 'rules == ["multiple-definition"]' alias

put common/a.h '#pragma once' 'int shared;'
holds 'rules == []' common -- -fno-common -fcommon
holds 'rules == ["multiple-definition"]' common -- -fcommon -fno-common
