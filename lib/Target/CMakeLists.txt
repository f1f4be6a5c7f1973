rota_add_library(RotaTarget
  Chips.cpp
  Target.cpp

  LINK
  RotaSupport
)

add_subdirectory(Support)
rota_add_library(RotaCodeGen
  CHeader.cpp
  CNames.cpp
  CodeGen.cpp
  EntryPoints.cpp
  Link.cpp
  LongFunctions.cpp
  LoweredCall.cpp
  NoAlias.cpp
  ParallelCalls.cpp
  SupportCode.cpp

  LINK
  RotaRuntime
  RotaTarget
)
target_include_directories(RotaCodeGen SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_property(SOURCE Link.cpp PROPERTY COMPILE_DEFINITIONS
  ROTA_LLVM_TOOLS_DIR="${LLVM_TOOLS_BINARY_DIR}")
