rota_add_library(RotaSupport
  Activity.cpp
  ChildProcess.cpp
  ExpressionEvaluator.cpp
  ExpressionParser.cpp
  OutputFiles.cpp
  Suggest.cpp
)
