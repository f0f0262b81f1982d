# shellcheck shell=bash
# REQUIRES: dpcpp, whole-dpcpp
# RUN: %bash
set -euxo pipefail

sycl=$DPCPP/include/sycl
macro=SYCL_EXT_ONEAPI_BACKEND_CUDA_EXPERIMENTAL
exits 1 hdrcheck "$sycl" --no-discover --feature "$macro" --format json=report.json
reproduces report.json
jq -e --arg macro "$macro" '
  def of($rule): [.findings[] | select(.rule == $rule)];
  def names: map(.location.file | split("/")[-1]);
  (of("redefinition") | length <= 4 and any(.help | contains($macro))
    and any([.location, .related[0]] | all(.file | endswith("/backend_traits_cuda.hpp"))))
  and (of("include-conflict") | names == ["half_type_traits.hpp", "usm_pointer_info.hpp"]
    and all(.trigger.includes | length == 2))
  and (of("not-self-contained") | names == ["__sycl_cmath_wrapper_impl.hpp"])
  and (.coverage.waived | tojson | contains("corecrt.h") and contains("crtdbg.h"))
  and (of("transitive-include") | names == ["exception.hpp", "fpga_utils.hpp"])
  and (of("header-warning") | names == ["esimd.hpp"])
  and (of("feature-macro-typo") | names == ["integer_functions.inc", "util.hpp"])
  and (of("multiple-definition") | names | unique == ["dot_product.hpp"])
  and ([.findings[].rule] | unique | length == 7)' report.json
