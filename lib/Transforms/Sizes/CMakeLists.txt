rota_add_library(RotaSizeTransforms
  LoopSizes.cpp
  ShapeTensors.cpp
  SizeBuilder.cpp
  SizeFunction.cpp
  SizeInterpreter.cpp
  SizeRules.cpp

  LINK
  RotaDialect
)
