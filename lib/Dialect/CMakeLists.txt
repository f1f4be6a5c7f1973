rota_add_library(RotaDialect
  CollectiveModels.cpp
  CollectiveOps.cpp
  RotaDialect.cpp
  RotaOps.cpp
  TargetAttr.cpp

  LINK
  RotaTarget
)
