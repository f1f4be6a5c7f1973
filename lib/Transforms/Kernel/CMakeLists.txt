rota_add_library(RotaKernelTransforms
  Kernel.cpp

  LINK
  RotaDialect
)
