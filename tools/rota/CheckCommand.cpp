//===- CheckCommand.cpp - rota check --------------------------------------===//

#include "Commands.h"
#include "Session.h"

#include "llvm/Support/FormatVariadic.h"

using namespace rota;

void rota::printCheckReport(raw_ostream &os, const Program &program,
                            const CheckReport &report) {
  os << "ok: @" << program.getSignature().name
     << " matches the unscheduled payload in ";
  bool hasSkippedBlocks = report.simulation.isSampled();
  if (report.isSampled || hasSkippedBlocks)
    os << "a sample of " << report.comparedElements << " of its ";
  else if (report.comparedElements < report.elements)
    os << report.comparedElements << " of its ";
  else
    os << "all ";
  os << report.elements << " output elements\n";
  if (hasSkippedBlocks)
    os << "  " << report.simulation.describeSample() << '\n';
  else if (report.isSampled)
    os << "  the sample includes the edges; elsewhere, every element is "
          "written\n";
  os << "  " << report.inputsName << ": ";
  if (report.tolerance == 0)
    os << "exact\n";
  else
    os << llvm::formatv("within a relative tolerance of {0:e1}\n",
                        report.tolerance);
  if (report.hasExactSums)
    os << "  small integers: exact\n";
  if (report.hasReferenceOnGpu)
    os << "  the payload has GPU code of its own, so the reference ran on the "
          "same device\n";
  if (report.wasCached)
    os << "  the reference was cached\n";
}

LogicalResult rota::runCheck(const Options &options) {
  Session session(options);
  FailureOr<Program> program = session.buildProgram();
  if (failed(program))
    return failure();
  FailureOr<Inputs> inputs = session.getInputs(*program);
  if (failed(inputs))
    return failure();
  FailureOr<CheckReport> report =
      check(session.getEngine(), *program, *inputs, options.sampling);
  if (failed(report))
    return failure();
  printCheckReport(llvm::outs(), *program, *report);
  return success();
}
