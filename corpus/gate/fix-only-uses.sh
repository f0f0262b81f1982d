# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

put .hdrcheck.yaml 'renames: [{old: lib::stop, new: lib::halt}]'
header() {
  put "$1" '#pragma once' 'namespace lib {' 'void halt();' 'void stop();' \
    "inline void use() { $2(); }" \
    'inline int parameter(int stop) { return stop; }' \
    'inline int local() { int stop = 0; return stop; }' \
    'struct member { void stop(); void run() { stop(); } };' '}' \
    "inline void qualified() { lib::$2(); }"
}
header include/a.hpp stop
header wanted.hpp halt
chmod 640 include/a.hpp
holds '(rules | unique) == ["deprecated-backend"]' include
exits 0 hdrcheck include --fix
cmp include/a.hpp wanted.hpp
test "$(stat -c %a include/a.hpp)" = 640

# None of these can be edited with certainty.
put .hdrcheck.yaml 'renames: [{old: lib::stop, new: lib::halt}, {old: lib::go, new: run::go}, {old: <old.hpp>, new: <new.hpp>}]'
put doubt/lib.hpp '#pragma once' 'namespace lib { int stop(), halt(), go(); } namespace run { int go(); }'
user() { put "doubt/$1" '#pragma once' '#include <lib.hpp>' "${@:2}"; }
user parameter.hpp 'template <class lib> int a() { return lib::stop(); }'
user using.hpp 'inline int b() { using lib::stop; return stop(); }'
user captured.hpp 'namespace app { namespace run {} inline int c() { return lib::go(); } }'
user branch.hpp 'namespace lib { inline int d() {' '#ifdef _WIN32' 'auto stop = [] { return 1; };' '#endif' 'return stop(); } }'
user macro.hpp '#define STOP() lib::stop()' 'namespace own { namespace lib { int stop(); } inline int e() { return STOP(); } }'
user sub/old.hpp
user sub/namesake.hpp '#include "old.hpp"'
cp -r doubt before
exits 1 hdrcheck doubt --fix
diff -r before doubt
