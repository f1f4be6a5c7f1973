cmake_minimum_required(VERSION 3.25)
include(tools/cmake/Toolchain.cmake)
project(Rota VERSION 0.1.0 LANGUAGES C CXX)

option(ROTA_BUILD_TESTS "Build Rota's tests" ON)
option(ROTA_WERROR "Treat compiler warnings as errors" OFF)

find_package(MLIR REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR "Rota needs MLIR 22, but ${MLIR_DIR} holds "
    "${LLVM_PACKAGE_VERSION}. Set MLIR_DIR, or run tools/dev build.")
endif()
include(tools/cmake/Sanitizers.cmake)
include(tools/cmake/AddRota.cmake)

add_subdirectory(include/rota)
add_subdirectory(lib)
add_subdirectory(tools)
if(ROTA_BUILD_TESTS)
  add_subdirectory(test)
endif()
