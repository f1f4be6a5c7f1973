rota_add_library(RotaDialect
  RotaDialect.cpp
  RotaOps.cpp
  TargetAttr.cpp

  LINK
  RotaTarget
)
