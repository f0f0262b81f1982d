#pragma once
namespace sycl {
inline namespace _V1 {
enum class backend { opencl, ext_oneapi_level_zero, ext_oneapi_cuda, ext_oneapi_hip, all };
}
} // namespace sycl
