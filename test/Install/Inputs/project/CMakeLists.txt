cmake_minimum_required(VERSION 3.21)
project(Outside LANGUAGES CXX)

find_package(Rota 0.1 REQUIRED)
add_subdirectory(plugin)

rota_add_kernel(scale scale.mlir
  SCHEDULE schedule.mlir INCLUDE_DIRS scripts KNOBS width=4 THREADS 1)
rota_add_kernel(add plugin/commute.mlir SHARED PLUGINS Commute)

add_executable(kernels Kernels.cpp)
target_link_libraries(kernels PRIVATE scale add Rota::Runtime)

add_executable(compiler Compiler.cpp)
target_link_libraries(compiler PRIVATE Rota::Compiler)
