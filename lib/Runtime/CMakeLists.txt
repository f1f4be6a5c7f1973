rota_add_library(RotaRuntime NO_LLVM
  ElementType.cpp
)
