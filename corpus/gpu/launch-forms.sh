# shellcheck shell=bash
# REQUIRES: dpcpp, slow
# RUN: %bash
set -euxo pipefail

put a.cpp '#include <sycl/sycl.hpp>' 'namespace ex = sycl::ext::oneapi::experimental;' \
  'struct params { int n; };' 'struct clear { void operator()(sycl::nd_item<1>) const {} };' 'int undefined();' \
  'SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((ex::nd_range_kernel<1>)) void fill(int *p) { *p = VALUE; }' \
  'void f(sycl::queue &q, sycl::kernel &x, sycl::kernel &y, sycl::nd_range<1> all, int *p) {' \
  '  ex::parallel_for(q, sycl::range<1>(4), x, params{});' '  ex::nd_launch(q, all, y, params{});' \
  '  q.parallel_for(all, clear{});' '  ex::nd_launch(q, ex::launch_config{all}, clear{});' \
  '  ex::nd_launch(q, all, ex::kernel_function<fill>, p);' '}'
holds 'rules == [] and .summary.complete' a.cpp -- -isystem "$DPCPP/include" -DVALUE=1
holds 'rules == ["device-call"]' a.cpp -- -isystem "$DPCPP/include" '-DVALUE=undefined()'

put generic.cpp '#include <sycl/sycl.hpp>' 'int undefined();' 'struct guard { ~guard(); };' \
  'void f(sycl::queue &q) { q.parallel_for(sycl::range<1>(1), [](auto) { guard g; undefined(); }); }'
holds 'rules == ["device-call", "device-call"]' generic.cpp -- -isystem "$DPCPP/include"

put device/a.hpp '#pragma once' '#include <sycl/sycl.hpp>' '#ifdef __SYCL_DEVICE_ONLY__' 'lane_t lane();' '#endif'
exits 1 hdrcheck device --format json=report.json -- -isystem "$DPCPP/include"
reproduces report.json

# icpx's own macros.
put include/a.hpp '#pragma once' '#include <sycl/sycl.hpp>' 'static_assert(__INTEL_LLVM_COMPILER == 20250302);'
holds 'rules == []' include -- -isystem "$DPCPP/include"
