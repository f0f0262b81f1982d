# shellcheck shell=bash
# RUN: %bash
set -euxo pipefail

# twice FIRST SECOND: builds a.cpp for float into the first target, and for double into the second.
twice() {
  local sycl="icpx -fsycl -isystem $MOCK_SYCL"
  database "$sycl -DREAL=float -o CMakeFiles/$1.dir/s.o -c src/a.cpp" "$sycl -DREAL=double -o CMakeFiles/$2.dir/d.o -c src/a.cpp"
}
code() { put src/a.cpp '#include <sycl/sycl.hpp>' "$@"; }
conflict='rules == ["kernel-name-conflict"] and (.findings[0].help | test("compiles this source twice"))'

code 'void scale(sycl::queue &q, REAL *p) { q.single_task<class Scale>([=] { *p *= 2; }); }'
twice blas blas
holds "$conflict" src -p .
# The overloads can be linked together, wherever the build puts them.
twice single double
holds "$conflict" src -p .

# Here only the target shows that the two builds meet.
code 'static void run(sycl::queue &q, void *p) { q.single_task<class Scale>([=] { *(REAL *)p *= 2; }); }' \
  'void scale(sycl::queue &q, REAL *p) { run(q, p); }'
twice blas blas
holds "$conflict" src -p .

# A static and a shared library define the same symbols, so they are alternatives.
code 'void scale(sycl::queue &q, int *p) { q.single_task<class Scale>([=] { *p *= 2; }); }'
twice static shared
holds 'rules == [] and .summary.sources > 0' src -p .

code 'template <class> class Scale;' 'void scale(sycl::queue &q, REAL *p) { q.single_task<Scale<REAL>>([=] { *p *= 2; }); }'
twice blas blas
holds 'rules == [] and .summary.sources > 0' src -p .
