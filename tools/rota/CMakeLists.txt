rota_add_executable(rota
  ApplyCommand.cpp
  BenchCommand.cpp
  CheckCommand.cpp
  CommandLine.cpp
  CompileCommand.cpp
  ListCommand.cpp
  Options.cpp
  Reproducer.cpp
  RunCommand.cpp
  Session.cpp
  SimCommand.cpp
  TraceCommand.cpp
  TuneCommand.cpp
  rota.cpp

  LINK
  RotaCheck
  RotaLaunchFile
  RotaTrace
  RotaTune
)
set_property(SOURCE Reproducer.cpp rota.cpp PROPERTY
  COMPILE_DEFINITIONS ROTA_VERSION="${PROJECT_VERSION}")
add_dependencies(rota RotaSimulator)
