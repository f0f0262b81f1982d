#pragma once
#include <sycl/sycl.hpp>
template <int> struct traits {};
template <> struct traits<1> {};
/* é */ inline auto chosen = sycl::backend::cuda;
namespace fan { inline void run(sycl::queue &q) { q.single_task<class work>([] {}); } }
namespace pump { inline void run(sycl::queue &q) { q.single_task<class work>([] {}); } }
