rota_add_library(RotaIndices
  BuildIndices.cpp
  IndexAlgebra.cpp
  IndexBuilder.cpp
  IndexExpr.cpp
  MergeIndices.cpp
  Prove.cpp
  ReadIndices.cpp
  Substitution.cpp
  Traps.cpp

  LINK
  RotaDialect
)
