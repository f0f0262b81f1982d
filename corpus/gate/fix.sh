# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

check() { exits "$1" hdrcheck include "$2" -- -isystem "$MOCK_SYCL"; }
write() {
  printf '\xef\xbb\xbf#pragma once\r\n#include <sycl/sycl.hpp>\r\n// caf\xe9 sycl::backend::cuda\r\n'
  printf 'inline auto a = sycl::backend::%s, b = sycl::backend::%s;\r\n' "$1" "$2"
  printf 'inline sycl::%s::use_default_stream s;' "$3"
}
mkdir -p include/real
write cuda hip property::queue::cuda >include/real/a.hpp
write ext_oneapi_cuda ext_oneapi_hip ext::oneapi::cuda::property::queue >wanted.hpp
chmod 640 include/real/a.hpp
ln -s real/a.hpp include/link.hpp
put outside/b.hpp '#pragma once' '#include <sycl/sycl.hpp>' '#if 0' 'auto c = sycl::backend::hip;' '#endif'
ln -s ../outside/b.hpp include/b.hpp
cp -a outside untouched

check 1 --diff >fix.patch
mkdir patched
cp -a include patched
(cd patched && patch --binary -p1 <../fix.patch)
cmp patched/include/real/a.hpp wanted.hpp
exits 1 cmp include/real/a.hpp wanted.hpp

check 1 --fix >out.txt
cmp include/real/a.hpp wanted.hpp
test "$(stat -c %a include/real/a.hpp)" = 640
test -L include/link.hpp
diff -r outside untouched
test "$(grep -c ': error:' out.txt)" = 1

inode=$(stat -c %i include/real/a.hpp)
rm include/b.hpp
check 0 --fix
test "$(stat -c %i include/real/a.hpp)" = "$inode"
test -z "$(check 0 --diff)"
