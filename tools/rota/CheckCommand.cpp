//===- CheckCommand.cpp - rota check --------------------------------------===//

#include "Commands.h"
#include "Session.h"

#include "rota/Report/HtmlPage.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace rota;

static void printVariations(raw_ostream &os, const CheckReport &report) {
  using Kind = Variation::Kind;
  auto count = [&](Kind kind) {
    return report.variationCounts[static_cast<size_t>(kind)];
  };
  SmallVector<std::string> tried;
  if (unsigned sizes = count(Kind::Sizes))
    tried.push_back(llvm::formatv("{0} other {1} of sizes", sizes,
                                  sizes == 1 ? "set" : "sets"));
  if (count(Kind::FullRange))
    tried.push_back("full-range integers");
  if (count(Kind::Signs))
    tried.push_back("inputs of one sign");
  if (count(Kind::Bits))
    tried.push_back("sparse and dense bits");
  if (unsigned seeds = count(Kind::Seed))
    tried.push_back(
        llvm::formatv("{0} other {1}", seeds, seeds == 1 ? "seed" : "seeds"));
  if (!tried.empty())
    os << "  also tried: " << llvm::join(tried, ", ") << '\n';
}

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
  printVariations(os, report);
  if (report.hasCleanAccesses)
    os << "  accesses: no race, none out of bounds, no use of unwritten "
          "memory\n";
  if (report.hasReferenceOnGpu)
    os << "  the payload has GPU code of its own, so the reference ran on the "
          "same device\n";
  if (report.wasCached)
    os << "  the reference was cached\n";
}

static llvm::json::Value describe(const Program &program,
                                  const CheckReport &report) {
  std::string text;
  llvm::raw_string_ostream os(text);
  printCheckReport(os, program, report);
  return llvm::json::Object{
      {"version", 1},
      {"function", toJsonText(program.getSignature().name)},
      {"elements", report.elements},
      {"compared_elements", report.comparedElements},
      {"sampled", report.isSampled || report.simulation.isSampled()},
      {"tolerance", report.tolerance},
      {"accesses_checked", report.hasCleanAccesses},
      {"text", toJsonText(text)}};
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
  if (options.printsJson)
    llvm::outs() << describe(*program, *report) << '\n';
  else
    printCheckReport(llvm::outs(), *program, *report);
  return success();
}
