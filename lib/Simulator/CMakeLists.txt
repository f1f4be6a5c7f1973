find_package(Threads REQUIRED)

add_library(RotaSimulator SHARED
  Driver/Allocations.cpp
  Driver/Contexts.cpp
  Driver/Control.cpp
  Driver/Copies.cpp
  Driver/Device.cpp
  Driver/Errors.cpp
  Driver/Launches.cpp
  Driver/Modules.cpp
  Driver/Queries.cpp
  Driver/Streams.cpp
  Driver/TensorMaps.cpp
  Instructions/AsyncCopy.cpp
  Instructions/Atomic.cpp
  Instructions/Barrier.cpp
  Instructions/Bitwise.cpp
  Instructions/BulkCopy.cpp
  Instructions/Compare.cpp
  Instructions/Control.cpp
  Instructions/Convert.cpp
  Instructions/FloatArithmetic.cpp
  Instructions/Fragment.cpp
  Instructions/Integer.cpp
  Instructions/LoadStore.cpp
  Instructions/MBarrier.cpp
  Instructions/MatrixMove.cpp
  Instructions/Mma.cpp
  Instructions/Move.cpp
  Instructions/Opcodes.cpp
  Instructions/Reduction.cpp
  Instructions/SystemCalls.cpp
  Instructions/TensorBox.cpp
  Instructions/TensorMapEdit.cpp
  Instructions/WarpCollective.cpp
  Instructions/Wgmma.cpp
  Instructions/Wmma.cpp
  Machine/AsyncQueue.cpp
  Machine/Block.cpp
  Machine/Cluster.cpp
  Machine/Grid.cpp
  Machine/Launch.cpp
  Machine/MBarrier.cpp
  Machine/MemoryAccess.cpp
  Machine/Races.cpp
  Machine/Traffic.cpp
  Machine/Warp.cpp
  Memory/GlobalMemory.cpp
  Memory/Shadow.cpp
  Memory/TensorMap.cpp
  Memory/UnwrittenBytes.cpp
  PTX/Lexer.cpp
  PTX/OperandParser.cpp
  PTX/Parser.cpp
  PTX/Type.cpp
  PTX/VariableParser.cpp
  Program/DecoderModifiers.cpp
  Program/DecoderOperands.cpp
  Program/Linker.cpp
  Program/Module.cpp
  Program/SpecialRegisters.cpp
  Support/Chip.cpp
  Support/Float.cpp
  Support/Report.cpp
  Support/Text.cpp
)
target_include_directories(RotaSimulator PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(RotaSimulator PRIVATE Threads::Threads)
# Users wait for its loops. Its exact arithmetic relies on separate roundings.
target_compile_options(RotaSimulator PRIVATE
  $<$<CONFIG:Release>:-O2> -ffp-contract=off)
# It stands in for the NVIDIA driver, under that name, and exports nothing else.
set_target_properties(RotaSimulator PROPERTIES
  OUTPUT_NAME cuda
  SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/rota/simulator
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON)
target_link_options(RotaSimulator PRIVATE LINKER:-Bsymbolic)
# In a fuzzing build, the sanitizers' functions are in the program.
if(NOT ROTA_FUZZ)
  target_link_options(RotaSimulator PRIVATE LINKER:--no-undefined)
endif()

add_subdirectory(LaunchFile)
