# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

# A declaration breaks a system header by coming first. Whole-set parses do not show that, because
# another header brings the system header in earlier.
mkdir include
printf '#pragma once\n#include <stdio.h>\n// %02000000d\n' 0 >include/core.hpp
put include/early.hpp '#pragma once' '#include <stdio.h>'
for i in {1..12}; do put "include/user$i.hpp" '#pragma once' '#include "early.hpp"' '#include "core.hpp"'; done
put include/victim.hpp '#pragma once' '#include "zone.hpp"' '#include "core.hpp"'
for declaration in \
  'namespace lib { struct FILE; } using namespace lib;' \
  'extern "C" int remove(const char *);' \
  'int puts(const char *);'; do
  put include/zone.hpp '#pragma once' "$declaration"
  for mode in --no-cache --no-share; do
    holds '[.findings[].affected] == [["include/victim.hpp"]]' include --only not-self-contained "$mode"
  done
done

# A function that no system header names breaks none.
put include/zone.hpp '#pragma once' 'int zone_open(const char *);'
holds '.findings == []' include --only not-self-contained --no-cache
