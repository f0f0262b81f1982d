cmake_minimum_required(VERSION 3.23)
project(shapes NONE)
enable_testing()
find_package(hdrcheck REQUIRED)

add_library(units INTERFACE)
target_sources(units INTERFACE FILE_SET HEADERS BASE_DIRS "third party" FILES "third party/units.h")
target_compile_definitions(units INTERFACE UNIT=float)
hdrcheck_add_test(units)

add_library(shapes INTERFACE)
target_include_directories(shapes INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                            $<INSTALL_INTERFACE:include>)
target_compile_options(shapes INTERFACE "SHELL:-include stddef.h" $<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda>)
target_link_libraries(shapes INTERFACE units)
hdrcheck_add_test(shapes ARGS --no-discover)
