rota_add_library(RotaTarget
  Target.cpp

  LINK
  RotaSupport
)
