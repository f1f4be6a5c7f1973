rota_add_library(RotaInterpreter
  Compile.cpp
  Engine.cpp
  FunctionInterface.cpp
  Knob.cpp
  KnobResolver.cpp
  Linker.cpp
  Registration.cpp
  Schedule.cpp
  ScheduleRun.cpp
  ScriptLibrary.cpp
  SourceFiles.cpp
  StepBlame.cpp
  StepHistory.cpp
  StepHook.cpp

  LINK
  RotaCodeGen
  RotaSizeTransforms
  RotaTransformOps
)
add_subdirectory(Guards)
set_property(SOURCE ScriptLibrary.cpp PROPERTY COMPILE_DEFINITIONS
  ROTA_SCRIPTS_DIR="${PROJECT_SOURCE_DIR}/transform-scripts")
