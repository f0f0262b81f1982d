# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

# A header gets the flags of a source that really includes it.
put include/core.h '#pragma once' '#ifdef GPU' '#include <gpu.h>' '#endif'
put include/gpu.h '#pragma once' '#include <driver.h>' '#ifndef __AVX2__' '#error "no flags"' '#endif'
put include/stdio.h '#pragma once' '#include_next <stdio.h>' 'FILE *lib_log(void);'
put driver/driver.h ''
put cpu.c '#include <core.h>' '#include <stdio.h>'
put gpu.c '#include <core.h>'
database 'cc -Iinclude -c cpu.c' 'cc -Iinclude -Idriver -DGPU -mavx2 -c gpu.c'
holds 'rules == [] and .coverage.pairs.covered == .coverage.pairs.possible' include -p . --no-discover

# What one header's flags do to another is no conflict between the two.
rm -r include
put include/a.h '#pragma once' '#if MODE != 1' '#error "a"' '#endif' 'struct a { int n[MODE]; };'
put include/b.h '#pragma once' 'struct b { int n[MODE]; };'
put include/c.h '#pragma once' '#if MODE != 3' '#error "c"' '#endif'
for name in a b c; do put $name.c "#include <$name.h>"; done
database 'cc -Iinclude -DMODE=1 -c a.c' 'cc -Iinclude -DMODE=2 -c b.c' 'cc -Iinclude -DMODE=3 -c c.c'
holds 'rules == [] and .summary.complete' include -p . --no-discover

# Users do not have the build's macros.
rm -r include
put include/a.h '#pragma once' '#ifndef lib_EXPORTS' 'IMPORT int a(void);' '#endif' \
  '#ifdef ONE' 'typedef int stream;' '#endif' '#ifdef TWO' 'typedef long stream;' '#endif'
put .hdrcheck.yaml 'features: [ONE, TWO]' 'exclusive-features: [[ONE, TWO]]'
database 'cc -Iinclude -Dlib_EXPORTS -DONE -c a.c'
holds '[.findings[] | .severity, .trigger] == ["note", {includes: ["a.h"], defines: [], undefines: ["lib_EXPORTS"]}]' include -p .
exits 1 hdrcheck include -p . --feature lib_EXPORTS --format json=report.json
reproduces report.json

# A header that no source includes gets the flags of the nearest folder, however its name begins.
rm -r include .hdrcheck.yaml
put net/socket.h '#pragma once' 'FIRST int open_socket(void);'
put net/a.c ''
put net/sock.c ''
put other.c ''
database 'cc -c other.c' 'cc -DFIRST= -c net/a.c' 'cc -c net/sock.c'
holds 'rules == []' net -p . --no-discover
