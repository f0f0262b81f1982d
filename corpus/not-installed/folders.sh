# shellcheck shell=bash
# RUN: %bash
# A folder that the flags name is known by what it holds, and not by its name.
set -euxo pipefail

put include/a.h '#pragma once' '#include "inner.h"'
for folder in src engine; do
  put $folder/inner.h '#pragma once'
  holds 'rules == [] and any(.coverage.waived[]; .files == ["include/a.h"])' include -- -I$folder
  put $folder/inner.c '#include "inner.h"'
  holds 'rules == ["not-installed"]' include -- -I$folder
done
