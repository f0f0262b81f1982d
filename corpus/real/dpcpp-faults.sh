# shellcheck shell=bash
# The headers of DPC++ that have faults, with those that bring them out. dpcpp.sh checks all headers.
# REQUIRES: dpcpp, slow
# RUN: %bash
set -euxo pipefail

headers=(queue.hpp exception.hpp detail/{assert_happened,usm_impl,util}.hpp usm/usm_pointer_info.hpp
  ext/intel/esimd/detail/half_type_traits.hpp ext/intel/experimental/esimd/detail/math_intrin.hpp
  ext/oneapi/dot_product.hpp stl_wrappers/__sycl_cmath_wrapper_impl.hpp)
report=$PWD/report.json
cd "$DPCPP/include/sycl"
exits 1 hdrcheck "${headers[@]}" --no-discover --feature SYCL_FALLBACK_ASSERT --format "json=$report"
reproduces "$report"
jq -e '[.findings[] | [(.location.file | split("/")[-1]), .rule]] == [
  ["util.hpp", "feature-macro-typo"],
  ["exception.hpp", "transitive-include"],
  ["half_type_traits.hpp", "include-conflict"],
  ["dot_product.hpp", "multiple-definition"],
  ["queue.hpp", "include-conflict"],
  ["__sycl_cmath_wrapper_impl.hpp", "not-self-contained"],
  ["usm_pointer_info.hpp", "include-conflict"]]' "$report"
