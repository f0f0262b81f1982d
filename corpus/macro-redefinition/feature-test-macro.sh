# shellcheck shell=bash
# RUN: %bash
# A prefix would undo the purpose of a macro that asks the C library for features.
set -euxo pipefail

put include/level.h '#pragma once' '#define _POSIX_C_SOURCE 200112L'
put include/io.h '#pragma once' '#include <stdio.h>'
holds 'rules == ["macro-redefinition"] and (.findings[0].help | test("before the first system header"))' include
