rota_add_library(RotaTrackingTransforms
  Accesses.cpp
  Instrument.cpp
  ListenerCalls.cpp
  Prepare.cpp
  ViewBounds.cpp

  LINK
  RotaFinishTransforms
)
