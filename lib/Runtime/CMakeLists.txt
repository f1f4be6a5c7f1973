find_package(nlohmann_json REQUIRED)

rota_add_library(RotaRuntime NO_LLVM
  Buffer.cpp
  CompiledKernel.cpp
  ElementType.cpp
  Half.cpp
  Npy.cpp
  NpyHeader.cpp
  Random.cpp
  Signature.cpp
  Tensor.cpp
  Timing.cpp

  LINK
  ${CMAKE_DL_LIBS}
)
target_link_libraries(RotaRuntime PRIVATE nlohmann_json::nlohmann_json)
# These loops visit every element of every input and result.
target_compile_options(RotaRuntime PRIVATE $<$<CONFIG:Release>:-O2>)
