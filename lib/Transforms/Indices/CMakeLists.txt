rota_add_library(RotaIndices
  BuildIndices.cpp
  IndexAlgebra.cpp
  IndexExpr.cpp
  MergeIndices.cpp
  ReadIndices.cpp

  LINK
  RotaDialect
)
