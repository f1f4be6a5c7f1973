# Instruments every target, for `tools/dev sanitize` and `tools/dev fuzz`.
# tools/dev has the options that the programs then run with.

option(ROTA_SANITIZE "Build with ASan and UBSan" OFF)
option(ROTA_FUZZ "Build test/Fuzz with libFuzzer, ASan and UBSan" OFF)

if(ROTA_SANITIZE OR ROTA_FUZZ)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -gline-tables-only -fno-omit-frame-pointer
    -D_GLIBCXX_ASSERTIONS)
  add_link_options(${sanitizers})
endif()

if(ROTA_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
elseif(ROTA_SANITIZE)
  # The runtime is shared, so that a program that was built without it, such as
  # Python, can preload it and then load the simulator.
  execute_process(
    COMMAND ${CMAKE_CXX_COMPILER}
      -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
    OUTPUT_VARIABLE ROTA_SANITIZER_RUNTIME OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT IS_ABSOLUTE "${ROTA_SANITIZER_RUNTIME}")
    message(FATAL_ERROR "The sanitizers need clang and its runtime libraries. "
      "tools/dev sanitize installs them.")
  endif()
  cmake_path(GET ROTA_SANITIZER_RUNTIME PARENT_PATH runtime_folder)
  add_link_options(-shared-libsan LINKER:-rpath,${runtime_folder})
endif()
