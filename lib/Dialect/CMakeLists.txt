rota_add_library(RotaDialect
  CollectiveModels.cpp
  CollectiveOps.cpp
  GatherSlices.cpp
  RelayoutBufferization.cpp
  RelayoutOps.cpp
  RelayoutTiling.cpp
  RotaDialect.cpp
  RotaOps.cpp
  SliceBounds.cpp
  StreamOps.cpp
  TargetAttr.cpp
  TileMoveOps.cpp

  LINK
  RotaTarget
)
