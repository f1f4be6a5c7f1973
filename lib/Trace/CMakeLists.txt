rota_add_library(RotaTrace
  Breakpoints.cpp
  Journal.cpp
  LineHistory.cpp
  Listing.cpp
  OpPrinter.cpp
  PayloadLog.cpp
  Places.cpp
  Recorder.cpp
  ScheduleLine.cpp
  StepHandles.cpp
  Trace.cpp
  ValueNames.cpp

  LINK
  RotaInterpreter
  RotaReport
)
rota_embed(RotaTrace Trace.html.inc Page/Trace.html)
rota_embed(RotaTrace Trace.css.inc Page/Trace.css)
rota_embed(RotaTrace Trace.js.inc
  Page/Versions.js Page/Run.js Page/Syntax.js Page/StepTree.js
  Page/SourceView.js Page/StepDetails.js Page/DiffView.js Page/Main.js)
