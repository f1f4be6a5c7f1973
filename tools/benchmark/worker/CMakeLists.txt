add_executable(rota-bench-worker FmaPeak.cpp Kernel.cpp Matmul.cpp Worker.cpp)
find_package(Threads REQUIRED)
target_link_libraries(rota-bench-worker PRIVATE ${CMAKE_DL_LIBS} Threads::Threads)
# The peak is reached only with the accumulators in registers, in any build type.
set_source_files_properties(FmaPeak.cpp PROPERTIES
  COMPILE_OPTIONS "-O2;-ffp-contract=fast")
# A peer may bring a newer C++ runtime, which must not find ours already loaded.
target_link_options(rota-bench-worker PRIVATE -static-libstdc++ -static-libgcc)

rota_add_executable(rota-bench-replay Replay.cpp)
