# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

put include/net.h '#pragma once' 'NET_API int net_open(void);'
put net.c '#include <net.h>'
forced() {
  put "made/$1" '#define NET_API'
  database "gcc -Iinclude -include made/$1 -c net.c"
  holds "$2" include -p .
}
# Only the usual names of a precompiled header keep a forced include from the headers.
for name in tcpchannel.h pch_config.h stdafx_like.h; do forced $name 'rules == [] and .summary.complete'; done
for name in pch.h cmake_pch.h; do forced $name 'rules == ["not-self-contained"]'; done
