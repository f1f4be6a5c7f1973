find_package(SQLite3 REQUIRED)
find_package(yaml-cpp REQUIRED)
find_path(ROTA_XGBOOST_INCLUDE_DIR xgboost/c_api.h REQUIRED)
find_library(ROTA_XGBOOST_LIBRARY xgboost REQUIRED)

rota_add_library(RotaTune
  Candidates/Build.cpp
  Candidates/Lab.cpp
  Candidates/Measure.cpp
  Candidates/Workshop.cpp
  Cluster/ClusterLab.cpp
  Cluster/Kit.cpp
  Cluster/Messages.cpp
  Cluster/Relay.cpp
  Cluster/Worker.cpp
  File/Setting.cpp
  File/SweepFile.cpp
  File/SweepPaths.cpp
  File/SweepSource.cpp
  Kernels/Subject.cpp
  Kernels/Survey.cpp
  Outcome.cpp
  Output/Export.cpp
  Output/OwnScripts.cpp
  Output/Progress.cpp
  Output/Report.cpp
  Output/SweepFiles.cpp
  Output/TunedSchedule.cpp
  Plan.cpp
  Remote/Handover.cpp
  Remote/Import.cpp
  Remote/Packing.cpp
  Search/Constraint.cpp
  Search/CostModel.cpp
  Search/Dimension.cpp
  Search/ModelSearch.cpp
  Search/Search.cpp
  Search/Space.cpp
  Search/SweptKnobs.cpp
  Store/Database.cpp
  Store/Ledger.cpp
  Store/MachineTurn.cpp
  Store/Sqlite.cpp
  Study.cpp
  Sweep.cpp
  Trial.cpp
  LINK
  RotaCheck
  RotaReport
  SQLite::SQLite3
  yaml-cpp
)
# XGBoost is loaded only when a sweep needs it.
target_include_directories(RotaTune SYSTEM PRIVATE ${ROTA_XGBOOST_INCLUDE_DIR})
file(REAL_PATH ${ROTA_XGBOOST_LIBRARY} xgboost)
cmake_path(GET xgboost FILENAME xgboost)
set_property(SOURCE Search/CostModel.cpp PROPERTY
  COMPILE_DEFINITIONS ROTA_XGBOOST_LIBRARY="${xgboost}")
rota_embed(RotaTune Sweep.css.inc Output/Page/Sweep.css)
rota_embed(RotaTune Sweep.js.inc
  Output/Page/Chart.js Output/Page/Charts.js Output/Page/TrialTable.js
  Output/Page/Failures.js Output/Page/Main.js)
