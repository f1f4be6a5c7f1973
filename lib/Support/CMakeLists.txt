rota_add_library(RotaSupport
  Suggest.cpp
)
