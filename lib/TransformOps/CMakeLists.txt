rota_add_library(RotaTransformOps
  ExpressionOps.cpp
  KernelOps.cpp
  Regions.cpp
  Rewriting.cpp
  RunTimeScope.cpp
  ScriptScope.cpp

  LINK
  RotaKernelTransforms
)
