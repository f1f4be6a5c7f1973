//===- Engine.cpp - Loads payloads and schedules --------------------------===//

#include "rota/Interpreter/Engine.h"

#include "KnobResolver.h"
#include "Linker.h"
#include "StepLimits.h"
#include "rota/Dialect/RotaDialect.h"
#include "rota/Interpreter/Registration.h"
#include "rota/Support/Activity.h"
#include "rota/Support/Suggest.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/IR/Verifier.h"
#include "llvm/Support/FileSystem.h"

using namespace rota;

DialectRegistry Engine::createRegistry() {
  DialectRegistry registry;
  registerEverything(registry);
  allowKnobsInMatchers(registry);
  return registry;
}

Engine::Engine(ScriptLibrary library)
    : context(createRegistry(), MLIRContext::Threading::DISABLED),
      files(&context), library(std::move(library)) {
  context.printOpOnDiagnostic(false);
  context.loadDialect<RotaDialect>();
}

/// Moves the transform ops of `payload` to a module of their own, keeping the
/// nesting of modules, which scopes their names. Returns null if there are
/// none.
static OwningOpRef<ModuleOp> extractSchedule(ModuleOp payload) {
  OwningOpRef<ModuleOp> schedule =
      ModuleOp::create(payload.getLoc(), payload.getName());
  payload->removeAttr(transform::TransformDialect::kWithNamedSequenceAttrName);
  for (Operation &op : llvm::make_early_inc_range(*payload.getBody())) {
    if (isa<transform::NamedSequenceOp>(op) || isUnnamedEntryPoint(&op)) {
      op.moveBefore(schedule->getBody(), schedule->getBody()->end());
    } else if (auto module = dyn_cast<ModuleOp>(op)) {
      OwningOpRef<ModuleOp> nested = extractSchedule(module);
      if (!nested)
        continue;
      schedule->push_back(nested.release());
      if (module.getBody()->empty())
        module.erase();
    }
  }
  return schedule->getBody()->empty() ? nullptr : std::move(schedule);
}

/// A file of `module {...}` and an embedded schedule parses as a module around
/// both, which the user never wrote.
static void unwrapOnlyModule(OwningOpRef<ModuleOp> &outer) {
  while (llvm::hasSingleElement(*outer->getBody()) &&
         outer.get()->getAttrs().empty()) {
    auto inner = dyn_cast<ModuleOp>(outer->getBody()->front());
    if (!inner)
      return;
    inner->remove();
    outer = inner;
  }
}

FailureOr<Payload> Engine::loadPayload(StringRef path) {
  Payload payload;
  payload.path = path == "-" ? "<stdin>" : path;
  payload.module = files.parse(path);
  if (!payload.module)
    return failure();
  ScopedActivity activity(payload.path, 0, 0, "verifying this file");
  if (failed(checkShapeLimits(PayloadSize::measure(*payload.module))))
    return failure();
  payload.embeddedSchedule = extractSchedule(*payload.module);
  unwrapOnlyModule(payload.module);
  if (failed(verify(*payload.module)))
    return failure();
  return payload;
}

FailureOr<Schedule> Engine::link(ModuleOp script, StringRef path,
                                 StringRef entryPoint) {
  if (!library.getError().empty())
    return emitError(UnknownLoc::get(&context), library.getError());
  ScopedActivity activity(path, 0, 0, "loading this schedule");
  if (failed(checkShapeLimits(PayloadSize::measure(script))))
    return failure();
  return linkSchedule(script, library.getName(path), entryPoint, library,
                      files);
}

LogicalResult Engine::verifyScript(ModuleOp file, StringRef path) {
  OwningOpRef<ModuleOp> script = extractSchedule(file);
  return script ? verifyLinks(*script, library.getName(path), library, files)
                : success();
}

FailureOr<Schedule> Engine::loadSchedule(StringRef nameOrPath,
                                         StringRef entryPoint) {
  // A kernel compiled to ./auto must not hide the library's `auto`.
  StringRef path = nameOrPath, name = nameOrPath;
  bool isFile = path == "-" || (llvm::sys::fs::exists(path) &&
                                !llvm::sys::fs::is_directory(path));
  bool hasExtension = name.consume_back(".mlir");
  if (const ScriptFile *script = library.lookup(name);
      script && !(isFile && hasExtension)) {
    path = script->path;
  } else if (!isFile) {
    if (!library.getError().empty())
      return emitError(UnknownLoc::get(&context), library.getError());
    return emitError(UnknownLoc::get(&context))
           << "unknown schedule '" << nameOrPath
           << "': it is neither a file nor a library script"
           << suggestNearest(name, library.getNames());
  }

  OwningOpRef<ModuleOp> script = files.parse(path);
  if (!script)
    return failure();
  return link(*script, path, entryPoint);
}

FailureOr<Schedule> Engine::loadDefaultSchedule(const Payload &payload,
                                                StringRef entryPoint) {
  if (!payload.embeddedSchedule)
    return loadSchedule("auto", entryPoint);
  return link(*payload.embeddedSchedule, payload.path, entryPoint);
}

LogicalResult rota::selectTarget(ModuleOp module, std::optional<StringRef> name,
                                 std::optional<int64_t> cores) {
  MLIRContext *context = module.getContext();
  auto stated = module->getAttrOfType<TargetAttr>(RotaDialect::kTargetAttrName);
  NamedAttrList facts;
  if (!name && stated) {
    name = stated.getTargetName();
    facts = stated.getFacts();
  }
  if (cores)
    facts.set("cores", Builder(context).getI64IntegerAttr(*cores));

  auto target = TargetAttr::getChecked(
      [&] { return emitError(UnknownLoc::get(context)); }, context,
      name.value_or("host"),
      facts.empty() ? DictionaryAttr() : facts.getDictionary(context));
  if (!target)
    return failure();
  module->setAttr(RotaDialect::kTargetAttrName, target);
  return success();
}
