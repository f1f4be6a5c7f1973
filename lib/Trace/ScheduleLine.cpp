//===- ScheduleLine.cpp - A step, as users name it ------------------------===//

#include "rota/Trace/ScheduleLine.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

#include <map>

using namespace rota;

using StepsByLine = std::map<unsigned, Operation *>;
/// The file of the entry point comes first.
using StepsByFile = llvm::MapVector<StringRef, StepsByLine>;

std::optional<ScheduleLine> ScheduleLine::parse(StringRef text) {
  size_t colon = text.rfind(':');
  ScheduleLine parsed;
  if (colon != StringRef::npos) {
    parsed.file = text.take_front(colon);
    text = text.drop_front(colon + 1);
  }
  if (colon == 0 || text.getAsInteger(10, parsed.line) || parsed.line == 0)
    return std::nullopt;
  return parsed;
}

static StepsByFile listSteps(ModuleOp schedule) {
  StepsByFile files;
  schedule.walk<WalkOrder::PreOrder>([&](transform::TransformOpInterface step) {
    auto place = step->getLoc()->findInstanceOf<FileLineColLoc>();
    if (!place)
      return;
    StepsByLine &steps = files[place.getFilename()];
    if (isa<transform::NamedSequenceOp>(*step))
      return;
    Operation *&chosen = steps[place.getLine()];
    if (!chosen || !chosen->isAncestor(step))
      chosen = step;
  });
  return files;
}

static bool endsInName(StringRef path, StringRef name) {
  if (!name.ends_with(".mlir"))
    path.consume_back(".mlir");
  return path.consume_back(name) && (path.empty() || path.ends_with('/'));
}

static llvm::Expected<StringRef> findFile(const StepsByFile &files,
                                          StringRef name) {
  if (files.empty())
    return llvm::createStringError("the schedule's ops have no lines");
  if (name.empty())
    return files.front().first;

  SmallVector<StringRef> found;
  std::vector<std::string> paths;
  for (StringRef path : files.keys()) {
    if (path == name || llvm::sys::fs::equivalent(path, name))
      return path;
    if (endsInName(path, name))
      found.push_back(path);
    paths.push_back(path.str());
  }
  if (found.size() == 1)
    return found.front();
  if (found.empty())
    return llvm::createStringError("the schedule includes no file '" + name +
                                   "'; it has " + llvm::join(paths, ", "));
  return llvm::createStringError("'" + name + "' could be " +
                                 llvm::join(found, " or "));
}

FailureOr<Operation *> ScheduleLine::findStep(const Schedule &schedule,
                                              StringRef request) const {
  MLIRContext *context = schedule.getModule().getContext();
  StepsByFile files = listSteps(schedule.getModule());
  llvm::Expected<StringRef> path = findFile(files, file);
  if (!path)
    return emitError(UnknownLoc::get(context))
           << "cannot " << request << " line " << line << ": "
           << toString(path.takeError());

  const StepsByLine &steps = files[*path];
  auto next = steps.lower_bound(line);
  if (next != steps.end() && next->first == line)
    return next->second;

  InFlightDiagnostic error =
      emitError(FileLineColLoc::get(context, *path, line, 1))
      << "cannot " << request << " line " << line
      << ": no step that the entry point can reach begins on it";
  auto suggest = [&](const StepsByLine::value_type &step) {
    error.attachNote(step.second->getLoc())
        << "a step begins on line " << step.first;
  };
  if (next != steps.begin())
    suggest(*std::prev(next));
  if (next != steps.end())
    suggest(*next);
  return error;
}
