rota_add_library(RotaSizeTransforms
  LoopSizes.cpp
  SizeBuilder.cpp
  SizeFunction.cpp
  SizeInterpreter.cpp
  SizeRules.cpp
)
