rota_add_library(RotaSupport
  Activity.cpp
  ChildProcess.cpp
  OutputFiles.cpp
  Suggest.cpp
)
