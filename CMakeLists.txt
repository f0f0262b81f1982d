cmake_minimum_required(VERSION 3.20)
project(hdrcheck VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Conformance checker for interop headers and GPU kernel names")

option(HDRCHECK_WERROR "Treat warnings as errors" OFF)
option(HDRCHECK_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(HDRCHECK_FUZZ "Build the fuzzers too (needs clang and HDRCHECK_SANITIZE)" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(scripts/cmake/FindLibclang.cmake)
find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET glib-2.0>=2.68 jansson>=2.11 yaml-0.1)

add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2
                    -Wno-format-nonliteral $<$<BOOL:${HDRCHECK_WERROR}>:-Werror>)
if(HDRCHECK_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -g
                      $<$<BOOL:${HDRCHECK_FUZZ}>:-fsanitize=fuzzer-no-link>)
  add_link_options(-fsanitize=address,undefined)
else()
  # A run from a warm cache is mostly calls of small functions in other files.
  include(CheckIPOSupported)
  check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE)
endif()

# The HTML page goes into the program as a list of bytes.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS reports/report.html)
file(READ reports/report.html page HEX)
string(REGEX REPLACE "(..)" "0x\\1," page "${page}")
file(CONFIGURE OUTPUT generated/report.html.inc CONTENT "${page}")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS checker/*.c rules/*.c reports/*.c)
list(FILTER sources EXCLUDE REGEX "/cli/main\\.c$")
add_library(hdrcheck_core OBJECT ${sources})
target_include_directories(hdrcheck_core PUBLIC "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/generated")
target_include_directories(hdrcheck_core SYSTEM PUBLIC "${LIBCLANG_INCLUDE_DIR}")
target_compile_definitions(hdrcheck_core PUBLIC _GNU_SOURCE HDRCHECK_VERSION="${PROJECT_VERSION}"
                           HDRCHECK_CLANG="${LIBCLANG_CLANG}" HDRCHECK_LLVM="${LIBCLANG_ROOT}"
                           HDRCHECK_LLVM_MAJOR="${LIBCLANG_MAJOR}")
target_link_libraries(hdrcheck_core PUBLIC PkgConfig::LIBRARIES "${LIBCLANG_LIBRARY}" ${CMAKE_DL_LIBS})

add_executable(hdrcheck checker/cli/main.c)
target_link_libraries(hdrcheck PRIVATE hdrcheck_core)
set_target_properties(hdrcheck PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
# The tests read this.
file(CONFIGURE OUTPUT llvm-root CONTENT "${LIBCLANG_ROOT}\n")

if(HDRCHECK_FUZZ)
  add_executable(hdrcheck-fuzz scripts/fuzz/readers.c)
  target_link_libraries(hdrcheck-fuzz PRIVATE hdrcheck_core -fsanitize=fuzzer)
endif()

include(scripts/cmake/Install.cmake)
