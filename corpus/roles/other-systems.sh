# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

# A header that needs another system's SDK, or is named for it, is left to that system.
put meant/lib/surface.h '#pragma once' '#include <d3d11.h>' 'ID3D11Device *lib_device(void);'
put meant/lib/win32/all.h '#pragma once' '#include "../surface.h"'
put meant/lib/core.h '#pragma once' 'int lib_open(void);'
put meant/lib/events.h '#pragma once' '#ifdef _WIN32' 'int lib_log(void);' '#else' '#error "only for Windows"' '#endif'
put meant/lib/wrappers/crtdbg.h '#pragma once' '#ifdef __has_include_next' '#include_next <crtdbg.h>' '#endif' 'int lib_report(void);'
holds 'rules == []' meant/lib
hdrcheck meant/lib | grep -F 'checked 1 of 5 headers'

# A stray include is a fault, and so is one that a portable header reaches.
put stray/a.h '#pragma once' '#include <TargetConditionals.h>' 'int a(void);'
put mixed/a.h '#pragma once' '#include <io.h>' '#include <unistd.h>' 'intptr_t a(struct _finddata_t found);'
put reached/all.h '#pragma once' '#include "socket.h"'
put reached/socket.h '#pragma once' '#include <winsock2.h>' 'SOCKET a(void);'
put lacking/all.h '#pragma once' '#ifdef _WIN32' '#include "wide.h"' '#endif'
put lacking/wide.h '#pragma once' 'size_t a(void);'
put stopped/a.h '#pragma once' '#ifndef SIZE_MAX' '#ifdef _MSC_VER' '#define SIZE_MAX 1' '#else' '#error' '#endif' '#endif'
for tree in stray mixed reached lacking stopped; do
  holds 'rules == ["not-self-contained"]' "$tree"
done

# --init gives them no role, which would keep --target from them.
cd meant
hdrcheck --init lib
grep -E '^# +lib/surface.h' .hdrcheck.yaml
holds '[.coverage.waived[].reason] | any(test("for other systems"))'
exits 1 grep 'role: part' .hdrcheck.yaml

# One system's header is no include for a portable one, which is then a part of the header that chooses.
cd ..
put chosen/all.h '#pragma once' '#ifdef _WIN32' '#include "win32.h"' '#else' '#include "unix.h"' '#endif' '#include "calls.h"'
put chosen/win32.h '#pragma once' '#define LIB_CALL __cdecl'
put chosen/unix.h '#pragma once' '#include <sys/socket.h>' '#define LIB_CALL'
put chosen/calls.h '#pragma once' 'typedef void (LIB_CALL *callback)(void);' 'int LIB_CALL call(callback);'
holds 'all(.findings[]; .fix == null) and any(.coverage.waived[]; .files == ["chosen/calls.h"])' chosen
