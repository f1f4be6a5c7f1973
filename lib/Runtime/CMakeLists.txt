find_package(nlohmann_json REQUIRED)

rota_add_library(RotaRuntime NO_LLVM
  Buffer.cpp
  Bundle.cpp
  BundleResults.cpp
  Comparison.cpp
  CompiledKernel.cpp
  CudaDriver.cpp
  DeviceBuffer.cpp
  DeviceChoice.cpp
  ElementType.cpp
  EventTimer.cpp
  Execution.cpp
  Expectation.cpp
  Generator.cpp
  Gpu.cpp
  Half.cpp
  Installation.cpp
  KernelCall.cpp
  Measurement.cpp
  Npy.cpp
  NpyHeader.cpp
  Race.cpp
  Random.cpp
  Requests.cpp
  Signature.cpp
  SimulatorControls.cpp
  Tensor.cpp
  Text.cpp
  Timing.cpp

  LINK
  ${CMAKE_DL_LIBS}
)
target_link_libraries(RotaRuntime PRIVATE
  $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
# These loops visit every element of every input and result.
target_compile_options(RotaRuntime PRIVATE $<$<CONFIG:Release>:-O2>)
