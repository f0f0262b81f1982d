// As much of SYCL's shape as the rules look at. It parses in milliseconds.
#pragma once
#include <sycl/backend_types.hpp>

namespace sycl {
inline namespace _V1 {
namespace detail {
class auto_name;
}
template <int N = 1> struct range { range(unsigned long) {} };
template <int N = 1> struct nd_range { nd_range(range<N>, range<N>) {} };
template <int N = 1> struct id { operator unsigned long() const; };
template <int N = 1> struct nd_item {};
template <int N = 1> struct group {};
struct event { void wait(); };
struct context {};
struct device { backend get_backend() const; };

class handler {
public:
  template <class Name = detail::auto_name, class K> void single_task(const K &) {}
  template <class Name = detail::auto_name, class K> void parallel_for(range<1>, const K &) {}
  template <class Name = detail::auto_name, class K, int N> void parallel_for(nd_range<N>, const K &) {}
  template <class Name = detail::auto_name, class K, int N>
  void parallel_for_work_group(range<N>, const K &) {}
};

class queue {
public:
  backend get_backend() const;
  void wait();
  template <class F, class = decltype((*(F *)0)(*(handler *)0))> event submit(F f) {
    handler h;
    f(h);
    return {};
  }
  template <class Name = detail::auto_name, class K> event single_task(const K &k) {
    return submit([&](handler &h) { h.single_task<Name>(k); });
  }
  template <class Name = detail::auto_name, class... Rest> event parallel_for(range<1> r, Rest &&...rest) {
    return submit([&](handler &h) { h.parallel_for<Name>(r, rest...); });
  }
};

template <class T> T *malloc_shared(unsigned long, queue &);
void free(void *, queue &);

namespace ext::oneapi {
namespace cuda::property::queue {
struct use_default_stream {};
}
namespace experimental {
template <class Name = detail::auto_name, class K> void single_task(queue q, const K &k) {
  q.single_task<Name>(k);
}
} // namespace experimental
} // namespace ext::oneapi
} // namespace _V1
} // namespace sycl
