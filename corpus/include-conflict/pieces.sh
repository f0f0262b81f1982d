# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

# Headers that an #if chooses between are not combined, also where they come through others.
put chosen/digest.h '#pragma once' '#ifdef DIGEST_FAST' '#include "fast.h"' '#else' '#include "small.h"' '#endif'
put chosen/fast.h '#pragma once' '#include "lanes.h"'
put chosen/lanes.h '#pragma once' 'struct state { int lanes[4]; };'
put chosen/small.h '#pragma once' 'struct state { int one; };'
holds 'rules == [] and any(.coverage.waived[]; .reason | test("an #if chooses"))' chosen
put chosen/vector.h '#pragma once' '#include "lanes.h"'
holds 'rules == ["redefinition"]' chosen

# That only a bridge to another system includes a header does not keep it from the others.
put bridge/apple.h '#pragma once' '#ifdef __APPLE__' '#include "all.h"' '#endif'
put bridge/all.h '#pragma once' 'struct vec { float x; };'
put bridge/flat.h '#pragma once' 'struct vec { double x; };'
holds 'rules == ["redefinition"]' bridge

# A header is not put ahead of its only includer, if that sets up what it tests.
put piece/conf.h '#pragma once' '#ifdef PIX_JUMP' '#include <setjmp.h>' '#endif'
put piece/pix.h '#pragma once' '#define PIX_JUMP' '#include "conf.h"' 'jmp_buf *pix_jump(void);'
holds 'rules == [] and any(.coverage.waived[]; .reason | test("their only includer"))' piece
put piece/read.h '#pragma once' '#include "conf.h"'
holds 'rules == ["include-conflict"]' piece

# It is, if the includer has that macro only by way of some other header.
put late/options.h '#pragma once' '#define PIX_JUMP'
put late/conf.h '#pragma once' '#ifdef PIX_JUMP' '#include <setjmp.h>' '#endif'
put late/pix.h '#pragma once' '#include "options.h"' '#include "conf.h"' 'jmp_buf *pix_jump(void);'
holds 'rules == []' late
put late/color.h '#pragma once' '#include "options.h"'
sed -i s/options.h/color.h/ late/pix.h
holds 'rules == ["include-conflict"]' late
mkdir outside
mv late/{options,color}.h outside
holds 'rules == ["include-conflict"]' late -- -isystem outside

# A line that lacks an include is not also a redefinition.
put spoilt/a.h '#pragma once' 'typedef unknown_size (*walk)(void);'
put spoilt/b.h '#pragma once' 'typedef long (*walk)(void);'
holds 'rules == ["not-self-contained"]' spoilt
