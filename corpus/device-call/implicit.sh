# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

kernel() {
  put a.cpp '#include <sycl/sycl.hpp>' 'struct row { int *begin() const; int *end() const { return nullptr; } };' 'int fail();' \
    'constexpr int checked(int n) { return n > 0 ? n : fail(); }' "void run(sycl::queue &q, row r) { q.single_task([=] { $1 }); }"
}
kernel 'for (int &n : r) n = 0;'
holds 'rules == ["device-call"]' a.cpp -- -isystem "$MOCK_SYCL"
kernel 'constexpr int n = checked(2); (void)n;'
holds 'rules == []' a.cpp -- -isystem "$MOCK_SYCL"
holds 'rules == ["kernel-name-invalid"]' a.cpp -- -isystem "$MOCK_SYCL" -fno-sycl-unnamed-lambda
