cmake_minimum_required(VERSION 3.25)
include(tools/cmake/Toolchain.cmake)
file(STRINGS lib/Python/rota/_version.py version REGEX ^__version__)
string(REGEX MATCH [0-9.]+ version "${version}")
project(Rota VERSION ${version} LANGUAGES C CXX)

option(ROTA_BUILD_TESTS "Build Rota's tests" ON)
option(ROTA_BUILD_PYTHON "Build the Python package" ON)
option(ROTA_WERROR "Treat compiler warnings as errors" OFF)

find_package(MLIR CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)
if(NOT MLIR_FOUND)
  message(FATAL_ERROR "Rota needs MLIR 22. Install the packages that "
    "docs/install.md lists, or set MLIR_DIR.")
elseif(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR "Rota needs MLIR 22, but ${MLIR_DIR} holds "
    "${LLVM_PACKAGE_VERSION}. Set MLIR_DIR, or run tools/dev build.")
endif()
include(tools/cmake/Sanitizers.cmake)
include(tools/cmake/AddRota.cmake)

add_subdirectory(include/rota)
add_subdirectory(lib)
add_subdirectory(tools)
include(tools/cmake/Install.cmake)
include(tools/cmake/Debian.cmake)
if(ROTA_BUILD_TESTS)
  add_subdirectory(test)
endif()
