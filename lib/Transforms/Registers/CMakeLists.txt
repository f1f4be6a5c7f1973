rota_add_library(RotaRegisterTransforms
  Checks.cpp
  RegisterTiles.cpp
  TileAccess.cpp
  TileCode.cpp
  VectorMath.cpp

  LINK
  RotaStructuredTransforms
)
