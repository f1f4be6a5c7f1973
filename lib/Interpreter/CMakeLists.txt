rota_add_library(RotaInterpreter
  Compile.cpp
  Engine.cpp
  FunctionInterface.cpp
  Knob.cpp
  KnobResolver.cpp
  Linker.cpp
  Registration.cpp
  Schedule.cpp
  ScriptLibrary.cpp
  SourceFiles.cpp
  StepBlame.cpp
  StepHook.cpp
  StockGuard.cpp

  LINK
  RotaCodeGen
  RotaSizeTransforms
  RotaTransformOps
)
set_property(SOURCE ScriptLibrary.cpp PROPERTY COMPILE_DEFINITIONS
  ROTA_SCRIPTS_DIR="${PROJECT_SOURCE_DIR}/transform-scripts")
