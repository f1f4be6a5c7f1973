rota_add_library(RotaTransformOps
  BufferOps.cpp
  ExpressionOps.cpp
  KernelOps.cpp
  LoopOps.cpp
  PackOps.cpp
  Regions.cpp
  Rewriting.cpp
  RunTimeScope.cpp
  ScriptScope.cpp
  TileOps.cpp
  VectorOps.cpp

  LINK
  RotaCPUTransforms
  RotaFinishTransforms
  RotaKernelTransforms
)
