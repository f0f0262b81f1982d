# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

# A folder of private helpers gets no findings, and hides none in the public one.
put include/lib/a.h '#pragma once' '#define API __attribute__((visibility("default")))' \
  'API int a(void);' 'API int b(void);' 'API int c(void);' 'API int d(void);' 'int forgotten(void);'
for name in e f g h i; do put "include/share/$name.h" '#pragma once' "int $name(void);"; done
holds '[.findings[].location.file] == ["include/lib/a.h"]' include
