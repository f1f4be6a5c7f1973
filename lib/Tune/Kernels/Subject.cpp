//===- Subject.cpp - One thing that a sweep tunes -------------------------===//

#include "rota/Tune/Subject.h"

#include "Survey.h"
#include "rota/Check/Sizes.h"
#include "rota/Dialect/TargetAttr.h"
#include "rota/Transforms/Kernel/FunctionModule.h"

#include "llvm/Support/xxhash.h"

using namespace rota;
using namespace rota::tuning;

uint64_t rota::tuning::getDigest(Operation *op) {
  constexpr int64_t kLargeConstant = 4096;
  std::string text;
  llvm::raw_string_ostream os(text);
  op->print(os, OpPrintingFlags()
                    .printGenericOpForm()
                    .elideLargeElementsAttrs(kLargeConstant)
                    .elideLargeResourceString(kLargeConstant));
  return llvm::xxh3_64bits(text);
}

/// While this exists, errors are reported at a place in the sweep file.
static ScopedDiagnosticHandler
redirectErrors(MLIRContext *context, const SweepFile &sweep, SMLoc place) {
  return {context, [&sweep, place](Diagnostic &error) {
            std::ignore = sweep.source->emitError(place, error.str());
          }};
}

static LogicalResult chooseShapes(Subject &subject, const PayloadEntry &entry,
                                  const SweepFile &sweep) {
  func::FuncOp function = getPublicFunctions(*subject.payload).front();
  if (Sizes(function, subject.interface).isComplete()) {
    subject.shapes = {{}};
    return success();
  }
  if (entry.shapes.empty())
    return sweep.source->emitError(
        entry.path.place,
        "@" + function.getName() + " in '" + entry.path.value +
            "' has dynamic sizes, so list the shapes to tune for, as in "
            "{file: FILE, shapes: [\"512x256,256x64\"]}");

  for (const auto &[shapes, place] : entry.shapes) {
    auto redirection = redirectErrors(function.getContext(), sweep, place);
    Sizes sizes(function, subject.interface);
    if (failed(sizes.set(shapes)))
      return failure();
    if (!sizes.isComplete())
      return sweep.source->emitError(
          place,
          "these shapes leave sizes of @" + function.getName() +
              " open; give all of one call together, as in \"512x256,256x64\"");
    subject.shapes.push_back(shapes);
  }
  return success();
}

/// Adds `subject`, which was found in `function`, unless its like is there.
static LogicalResult addSubject(std::vector<Subject> &subjects, Subject subject,
                                ModuleOp function, const PayloadEntry &entry,
                                const SweepFile &sweep) {
  if (!subject.payload)
    subject.payload = function.clone();
  FailureOr<FunctionInterface> interface =
      describeOneFunction(*subject.payload, std::nullopt);
  if (failed(interface))
    return failure();
  subject.interface = std::move(*interface);
  if (failed(chooseShapes(subject, entry, sweep)))
    return failure();

  auto same = llvm::find_if(subjects, [&](const Subject &other) {
    return other.outline == subject.outline &&
           other.isFunction() == subject.isFunction();
  });
  if (same == subjects.end()) {
    subjects.push_back(std::move(subject));
    return success();
  }
  for (const std::string &place : subject.places)
    if (!llvm::is_contained(same->places, place))
      same->places.push_back(place);
  for (const ShapeSet &shapes : subject.shapes) {
    if (llvm::is_contained(same->shapes, shapes))
      continue;
    if (getDigest(*same->payload) == getDigest(*subject.payload))
      same->shapes.push_back(shapes);
    else
      sweep.source->emitWarning(entry.path.place,
                                "this payload's " + subject.name +
                                    " is tuned with the shapes for " +
                                    same->places.front());
  }
  return success();
}

static FailureOr<SmallVector<func::FuncOp>>
getFunctions(ModuleOp payload, const PayloadEntry &entry,
             const SweepFile &sweep) {
  if (!entry.function)
    return getPublicFunctions(payload);
  auto redirection =
      redirectErrors(payload.getContext(), sweep, entry.function->place);
  StringRef name = StringRef(entry.function->value).ltrim('@');
  if (failed(describeOneFunction(payload, name)))
    return failure();
  return SmallVector{payload.lookupSymbol<func::FuncOp>(name)};
}

FailureOr<std::vector<Subject>>
rota::tuning::findSubjects(Engine &engine, Schedule &schedule,
                           const SweepFile &sweep, int64_t threads) {
  std::vector<Subject> subjects;
  for (const PayloadEntry &entry : sweep.payloads) {
    FailureOr<Payload> payload = engine.loadPayload(entry.path.value);
    if (failed(payload))
      return failure();
    ModuleOp module = *payload->module;
    FailureOr<SmallVector<func::FuncOp>> functions =
        getFunctions(module, entry, sweep);
    // All kernels of a sweep have one target, whatever their modules state.
    if (failed(functions) ||
        failed(selectTarget(module, sweep.target.value, threads)))
      return failure();

    SymbolTable symbols(module);
    for (func::FuncOp function : *functions) {
      OwningOpRef<ModuleOp> own = copyIntoOwnModule(function, symbols);
      own->lookupSymbol<func::FuncOp>(function.getName()).setPublic();
      FailureOr<std::vector<Subject>> found = survey(schedule, *own);
      if (failed(found))
        return failure();
      for (Subject &subject : *found)
        if (failed(
                addSubject(subjects, std::move(subject), *own, entry, sweep)))
          return failure();
    }
  }
  return subjects;
}
