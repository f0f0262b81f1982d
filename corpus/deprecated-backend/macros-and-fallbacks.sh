# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

put include/a.h '#pragma once' '#if defined(__HIP_PLATFORM_HCC__)' 'int amd(void);' '#elif defined __HIP_PLATFORM_NVCC__' '#endif' \
  '#if defined(__HIP_PLATFORM_HCC__) || defined(__HIP_PLATFORM_AMD__)' '#endif' \
  '#ifdef __HIP_PLATFORM_NVIDIA__' '#elif defined(__HIP_PLATFORM_NVCC__)' '#endif'
holds '[.findings[] | .location.line, .severity] == [2, "error", 4, "error"]' include
hdrcheck include --fix
test "$(grep -c 'HCC\|NVCC' include/a.h)" = 2

mock=(-- -isystem "$MOCK_SYCL" -isystem old)
put old/CL/sycl.hpp '#include <sycl/sycl.hpp>'
put sycl/old.hpp '#pragma once' '#include <CL/sycl.hpp>' '#ifdef _WIN32' 'auto amd = sycl::backend::rocm;' '#endif'
put sycl/both.hpp '#pragma once' '#if __has_include(<sycl/sycl.hpp>)' '#include <sycl/sycl.hpp>' '#else' '#include <CL/sycl.hpp>' '#endif' \
  '#ifdef __ADAPTIVECPP__' '#include "other.hpp"' '#endif'
put sycl/other.hpp '#pragma once' '#include "deeper.hpp"'
put sycl/deeper.hpp '#pragma once' '#include <sycl/sycl.hpp>' 'constexpr auto nvidia = sycl::backend::cuda;'
holds '[.findings[] | .location.file, .severity, has("fix")] == ["sycl/old.hpp", "warning", false, "sycl/old.hpp", "error", true]' sycl "${mock[@]}"
# Once DPC++ can reach it too, it is judged.
echo '#include "deeper.hpp"' >>sycl/old.hpp
holds 'any(.findings[]; .location.file == "sycl/deeper.hpp")' sycl "${mock[@]}"
