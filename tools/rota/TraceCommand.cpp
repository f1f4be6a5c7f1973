//===- TraceCommand.cpp - rota trace --------------------------------------===//

#include "Commands.h"
#include "Session.h"

#include "rota/Dialect/RotaDialect.h"
#include "rota/Support/OutputFiles.h"
#include "rota/Trace/Trace.h"

using namespace rota;

LogicalResult rota::runTrace(const Options &options) {
  Session session(options);
  if (failed(session.protectSources()) || failed(session.load()))
    return failure();

  auto target = session.getModule()->getAttrOfType<TargetAttr>(
      RotaDialect::kTargetAttrName);
  StringRef payload = options.payload;
  llvm::Expected<Trace> trace =
      traceSchedule({session.getSchedule(), session.getEngine().getFiles(),
                     payload == "-" ? "<stdin>" : payload,
                     target.getTargetName(), [&](StepInterceptor &recorder) {
                       return session.applySchedule(&recorder);
                     }});
  if (!trace)
    return reportError(trace.takeError());

  const std::string &path = options.outputs.front();
  if (failed(reportError(writeOutputFiles(OutputFile{path, {trace->page}}))))
    return failure();
  if (failed(trace->outcome) && !isStream(path))
    llvm::errs() << "rota: note: wrote the steps up to the failure to '" << path
                 << "'\n";
  return trace->outcome;
}
