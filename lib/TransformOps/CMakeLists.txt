rota_add_library(RotaTransformOps
  BufferOps.cpp
  ExpressionOps.cpp
  KernelOps.cpp
  Regions.cpp
  Rewriting.cpp
  RunTimeScope.cpp
  ScriptScope.cpp

  LINK
  RotaFinishTransforms
  RotaKernelTransforms
)
