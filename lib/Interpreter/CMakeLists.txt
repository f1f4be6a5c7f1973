rota_add_library(RotaInterpreter
  Registration.cpp

  LINK
  RotaSupport
)
