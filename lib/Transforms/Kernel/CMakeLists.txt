rota_add_library(RotaKernelTransforms
  FunctionModule.cpp
  Kernel.cpp
  Outline.cpp

  LINK
  RotaDialect
)
