# Finds the newest libclang of version 18 or later that has its clang beside it.
# -DLIBCLANG_ROOT=FOLDER chooses an installation.
# Sets LIBCLANG_ROOT, LIBCLANG_MAJOR, LIBCLANG_LIBRARY, LIBCLANG_INCLUDE_DIR and LIBCLANG_CLANG.
set(LIBCLANG_ROOT "" CACHE PATH "The LLVM installation to use; empty for the newest")

if(LIBCLANG_ROOT)
  set(candidates "${LIBCLANG_ROOT}")
else()
  file(GLOB candidates /usr/lib/llvm-* /usr/lib/llvm/* /usr/lib64/llvm* /opt/llvm*)
  list(APPEND candidates ${CMAKE_PREFIX_PATH} $ENV{CONDA_PREFIX} /usr/local /usr)
endif()

set(LIBCLANG_MAJOR 17)
foreach(root IN LISTS candidates)
  file(GLOB libraries "${root}/lib/libclang.so" "${root}/lib64/libclang.so")
  if(NOT libraries OR NOT EXISTS "${root}/include/clang-c/Index.h" OR NOT EXISTS "${root}/bin/clang")
    continue()
  endif()
  execute_process(COMMAND "${root}/bin/clang" -dumpversion OUTPUT_VARIABLE version ERROR_QUIET)
  string(REGEX MATCH "^[0-9]+" major "${version}")
  if(major GREATER LIBCLANG_MAJOR)
    set(LIBCLANG_MAJOR ${major})
    set(chosen "${root}")
    list(GET libraries 0 LIBCLANG_LIBRARY)
  endif()
endforeach()

if(NOT chosen)
  message(FATAL_ERROR "hdrcheck needs libclang 18 or later, with its headers and its clang. "
                      "On Debian, run scripts/setup; elsewhere pass -DLIBCLANG_ROOT=FOLDER.")
endif()
set(LIBCLANG_ROOT "${chosen}")
set(LIBCLANG_INCLUDE_DIR "${chosen}/include")
set(LIBCLANG_CLANG "${chosen}/bin/clang")
message(STATUS "Using libclang ${LIBCLANG_MAJOR} in ${LIBCLANG_ROOT}")
