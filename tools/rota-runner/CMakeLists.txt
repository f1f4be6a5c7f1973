add_executable(rota-runner
  Arguments.cpp
  Child.cpp
  Commands.cpp
  Files.cpp
  Library.cpp
  Measure.cpp
  Options.cpp
  rota-runner.cpp
)
target_link_libraries(rota-runner PRIVATE RotaLaunchFile RotaRuntime)
# It is copied to other machines, whose C++ library may be older.
target_link_options(rota-runner PRIVATE -static-libstdc++ -static-libgcc)
target_compile_definitions(rota-runner PRIVATE
  ROTA_VERSION="${PROJECT_VERSION}")
add_dependencies(rota-runner RotaSimulator)
