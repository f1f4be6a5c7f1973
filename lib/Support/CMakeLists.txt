rota_add_library(RotaSupport
  Activity.cpp
  Bisection.cpp
  ChildProcess.cpp
  ExpressionEvaluator.cpp
  ExpressionParser.cpp
  FlightRecord.cpp
  IsolatedTask.cpp
  Limits.cpp
  OutputFiles.cpp
  ProcessTree.cpp
  Python.cpp
  Suggest.cpp
  SupervisedChild.cpp
  Supervisor.cpp
  TextFile.cpp
  Version.cpp
  Watchdog.cpp
)
set_property(SOURCE Version.cpp PROPERTY
  COMPILE_DEFINITIONS ROTA_VERSION="${PROJECT_VERSION}")
