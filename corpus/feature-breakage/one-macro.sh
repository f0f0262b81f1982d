# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

# A macro that takes an include away from many headers is one thing to mend.
put lost/base.h '#pragma once' '#ifndef LIB_FREESTANDING' '#include <stdint.h>' '#endif'
for bits in 8 16 32; do put "lost/u$bits.h" '#pragma once' '#include "base.h"' "uint${bits}_t u$bits(void);"; done
holds '[.findings[].affected | length] == [3]' lost

# One that says that a file is there cannot be set where it is not.
put probed/a.h '#pragma once' '#ifdef HAVE_EXTRAS_H' '#include "extras.h"' '#endif'
holds '[.findings[].severity] == ["note"] and (.coverage.unavailable | length) == 1' probed
holds '[.findings[].severity] == ["error"]' probed --feature HAVE_EXTRAS_H
