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
)
add_dependencies(rota RotaSimulator)
