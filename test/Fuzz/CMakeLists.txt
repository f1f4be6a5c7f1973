# Without libFuzzer a fuzzer only replays files, which keeps it under test.
add_library(RotaFuzzerMain OBJECT Replay.cpp)

# rota_add_fuzzer(NAME SOURCE... [LINK LIBRARY...])
function(rota_add_fuzzer name)
  cmake_parse_arguments(ARG "" "" "LINK" ${ARGN})
  add_executable(fuzz-${name} ${ARG_UNPARSED_ARGUMENTS})
  target_include_directories(fuzz-${name} PRIVATE
    ${PROJECT_SOURCE_DIR}/lib/Runtime ${PROJECT_SOURCE_DIR}/lib/Simulator)
  target_link_libraries(fuzz-${name} PRIVATE ${ARG_LINK}
    $<IF:$<BOOL:${ROTA_FUZZ}>,-fsanitize=fuzzer,$<TARGET_OBJECTS:RotaFuzzerMain>>)
  add_dependencies(fuzz-${name} RotaFuzzerMain)
  set_target_properties(fuzz-${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

rota_add_fuzzer(expression ExpressionFuzzer.cpp LINK RotaSupport)
rota_add_fuzzer(launch LaunchFuzzer.cpp LINK RotaLaunchFile)
rota_add_fuzzer(npy NpyFuzzer.cpp LINK RotaRuntime)
# The simulator's library exports only the driver, so this takes its objects.
rota_add_fuzzer(ptx PtxFuzzer.cpp $<TARGET_OBJECTS:RotaSimulator>)
add_custom_target(RotaFuzzers DEPENDS fuzz-expression fuzz-launch fuzz-npy fuzz-ptx)
