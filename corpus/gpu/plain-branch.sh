# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

check() { holds "$1" include --no-discover -- -isystem "$MOCK_SYCL"; }
branches() { put include/a.hpp '#pragma once' "$1" '#include <sycl/sycl.hpp>' "$2" '#else' "$3" '#endif'; }
lines='[.findings[].location.line]'

# A header with a branch for SYCL is checked with it and without.
branches '#ifdef SYCL_LANGUAGE_VERSION' 'void run(sycl::queue &);' 'void run();'
check 'rules == [] and .coverage.languages == {"c++": 1, sycl: 1}'
branches '#ifdef SYCL_LANGUAGE_VERSION' 'void run(sycl::queue &);' 'void run(gone &);'
check "$lines == [6]"
branches '#ifdef SYCL_LANGUAGE_VERSION' 'void run(gone &);' 'void run();'
check "$lines == [4]"
branches '#ifdef SYCL_LANGUAGE_VERSION' 'void run(sycl::queue &);' '#error only for SYCL'
check 'rules == [] and .coverage.languages == {sycl: 1}'
branches '#ifdef SYCL_EXTERNAL' 'void run(sycl::queue &);' 'void run();'
check 'rules == [] and .coverage.languages == {"c++": 1, sycl: 1}'

# The test may be in another file.
put include/config.hpp '#pragma once' '#if defined(SYCL_LANGUAGE_VERSION)' '#define LIB_SYCL 1' '#endif'
branches $'#include "config.hpp"\n#if LIB_SYCL' 'void run(sycl::queue &);' 'void run(gone &);'
check "$lines == [7]"

# A SYCL header makes no other header SYCL, and is still combined with each.
rm include/*
put include/queue.hpp '#pragma once' '#include <sycl/sycl.hpp>' 'struct twin {};'
put include/plain.hpp '#pragma once' 'struct twin {};'
check 'rules == ["redefinition"] and .coverage.languages == {"c++": 1, sycl: 1}'
