# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

# A header that needs another system's SDK or macros is left to that system.
put meant/lib/surface.h '#pragma once' '#include <d3d11.h>' 'ID3D11Device *lib_device(void);'
put meant/lib/swap.h '#pragma once' '#include "surface.h"' 'IDXGISwapChain *lib_swap_chain(void);'
put meant/lib/core.h '#pragma once' 'int lib_open(void);'
put meant/lib/events.h '#pragma once' '#ifdef _WIN32' 'int lib_log(void);' '#else' '#error "only for Windows"' '#endif'
put meant/lib/wrappers/crtdbg.h '#pragma once' '#ifdef __has_include_next' '#include_next <crtdbg.h>' '#endif' 'int lib_report(void);'
holds 'rules == []' meant/lib
hdrcheck meant/lib | grep -F 'checked 1 of 5 headers'

# A stray include is a fault, and so is one that a portable header reaches.
put stray/a.h '#pragma once' '#include <TargetConditionals.h>' 'int a(void);'
put branch/a.h '#pragma once' '#ifndef _WIN32' '#include <io.h>' '#endif' 'ssize_type a(void);'
# So is a file of the project's that is gone, and a fault in a header for this system.
put quoted/a.h '#pragma once' '#include "process.h"' 'lib_process a(void);'
put folder/a.h '#pragma once' '#include <os/log.h>' 'lib_log a(void);'
put folder/os/timer.h '#pragma once'
put kit/a.h '#pragma once' '#include <GeoKit/Points.h>' 'GKPoint a(void);'
put linux/all.h '#pragma once' '#if defined(__linux__) && defined(LIB_EPOLL)' '#include "poll_set.h"' '#endif'
put linux/poll_set.h '#pragma once' '#include <lib_absent.h>' 'int watch(void);'
put checked/a.h '#pragma once' '#if defined(__linux__) && !defined(SA_ONSTACK)' '#error "no signal stacks"' '#endif'
put bridged/bridge.h '#pragma once' '#ifdef __APPLE__' '#include "core.h"' '#endif'
put bridged/core.h '#pragma once' 'int a(void) int b(void);'
put reached/all.h '#pragma once' '#include "socket.h"'
put reached/socket.h '#pragma once' '#include <winsock2.h>' 'SOCKET a(void);'
put lacking/all.h '#pragma once' '#ifdef _WIN32' '#include "wide.h"' '#endif'
put lacking/wide.h '#pragma once' 'size_t a(void);'
put stopped/a.h '#pragma once' '#ifndef SIZE_MAX' '#ifdef _MSC_VER' '#define SIZE_MAX 1' '#else' '#error' '#endif' '#endif'
for tree in stray branch quoted folder kit linux checked bridged reached lacking stopped; do
  holds 'rules == ["not-self-contained"]' "$tree"
done

# A header that is included only for another system may lack any of that system's files.
put port/all.h '#pragma once' '#if defined(__sun)' '#include "sunos.h"' '#elif defined(_WIN32)' '#include <windows.h>' '#include "pipe.h"' '#endif'
put port/sunos.h '#pragma once' '#include <sys/port.h>'
put port/pipe.h '#pragma once' 'HANDLE lib_pipe(void);'
holds 'rules == [] and .coverage.other_systems == ["port/pipe.h", "port/sunos.h"]' port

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

# A part for another processor, behind this one's branch.
put cpu/atomic.h '#pragma once' '#define ATOMIC_INSIDE' '#if defined(__SIZEOF_INT__)' 'int load(void);' '#elif defined(__tiny__)' \
  '#include "tiny.h"' '#endif'
put cpu/tiny.h '#pragma once' '#ifndef ATOMIC_INSIDE' '#error include atomic.h' '#endif' 'char load(void);'
holds 'rules == [] and any(.coverage.waived[]; .files == ["cpu/tiny.h"])' cpu

# A chain of systems, in which this one comes first and one header serves two.
put chain/loop.h '#pragma once' '#if defined(__linux__)' '#include "linux.h"' '#elif defined(__CYGWIN__)' '#include "posix.h"' \
  '#elif defined(__sun)' '#include "sunos.h"' '#elif defined(__HAIKU__)' '#include "posix.h"' '#endif' 'struct loop { LOOP_FIELDS };'
put chain/linux.h '#pragma once' '#define LOOP_FIELDS int notify;'
put chain/posix.h '#pragma once' '#define LOOP_FIELDS long polled;'
put chain/sunos.h '#pragma once' '#include <sys/port.h>' '#define LOOP_FIELDS int port;'
holds 'rules == [] and .coverage.other_systems == ["chain/sunos.h"]' chain
