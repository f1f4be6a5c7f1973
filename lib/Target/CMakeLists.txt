rota_add_library(RotaTarget
  Chips.cpp
  Target.cpp

  LINK
  RotaSupport
)

add_subdirectory(Support)
rota_add_library(RotaCodeGen
  Backend.cpp
  CHeader.cpp
  CNames.cpp
  CodeGen.cpp
  Cubin.cpp
  DeviceMemory.cpp
  EntryPoints.cpp
  ExactLoads.cpp
  Link.cpp
  LongFunctions.cpp
  LoweredCall.cpp
  NoAlias.cpp
  ParallelCalls.cpp
  Ptx.cpp
  SharedVariables.cpp
  Subprocess.cpp
  SupportCode.cpp
  Toolkit.cpp
  WideAccesses.cpp

  LINK
  RotaRuntime
  RotaTarget
)
target_include_directories(RotaCodeGen SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_property(SOURCE Link.cpp PROPERTY COMPILE_DEFINITIONS
  ROTA_LLVM_TOOLS_DIR="${LLVM_TOOLS_BINARY_DIR}")
# Some sources mean MLIR's `Type` and `Value`, and the others LLVM's.
set_target_properties(RotaCodeGen PROPERTIES UNITY_BUILD OFF)
