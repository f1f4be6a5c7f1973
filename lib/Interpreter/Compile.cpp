//===- Compile.cpp - From a scheduled payload to a kernel's file ----------===//

#include "rota/Interpreter/Compile.h"

#include "rota/Dialect/TargetAttr.h"
#include "rota/Target/CodeGen.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/AttrTypeSubElements.h"

using namespace rota;

/// Keeps a payload's `@exp` or `@free` from standing in for the C library's.
static std::string getPrivateName(StringRef name) {
  return ("payload." + name).str();
}

static bool isDefinition(SymbolOpInterface symbol) {
  if (auto function = dyn_cast<FunctionOpInterface>(*symbol))
    return !function.isExternal();
  return !isa<LLVM::ComdatOp>(*symbol) && !symbol.isDeclaration();
}

/// Renames all that `module` defines, and makes it private.
static void hideDefinitions(ModuleOp module) {
  DenseMap<StringAttr, FlatSymbolRefAttr> renamed;
  for (auto symbol : module.getOps<SymbolOpInterface>()) {
    if (!isDefinition(symbol))
      continue;
    auto name = FlatSymbolRefAttr::get(module.getContext(),
                                       getPrivateName(symbol.getName()));
    renamed[symbol.getNameAttr()] = name;
    symbol.setName(name.getAttr());
    symbol.setPrivate();
  }
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](SymbolRefAttr reference) {
    auto name = renamed.find(reference.getRootReference());
    if (name != renamed.end())
      reference = SymbolRefAttr::get(name->second.getAttr(),
                                     reference.getNestedReferences());
    return std::pair<Attribute, WalkResult>(reference, WalkResult::skip());
  });
  replacer.recursivelyReplaceElementsIn(module);
}

static LogicalResult runFinish(Engine &engine, ModuleOp module) {
  // A pass says what is wrong with the payload. That the pass then failed, at
  // some line of `finish`, is no news to the payload's author.
  bool hasSeenError = false;
  ScopedDiagnosticHandler dropEcho(engine.getContext(), [&](Diagnostic &error) {
    bool isEcho = hasSeenError && error.str() == "pass pipeline failed";
    hasSeenError |= error.getSeverity() == DiagnosticSeverity::Error;
    return success(isEcho);
  });
  FailureOr<Schedule> finish = engine.loadSchedule("finish");
  return success(succeeded(finish) && succeeded(finish->apply(module)));
}

FailureOr<std::string> rota::compile(Engine &engine, ModuleOp scheduled,
                                     ArrayRef<FunctionInterface> functions,
                                     EmitKind kind) {
  FailureOr<Target> target = getTarget(scheduled);
  if (failed(target))
    return failure();

  hideDefinitions(scheduled);
  SymbolTable symbols(scheduled);
  SmallVector<Export> exports;
  for (const FunctionInterface &described : functions) {
    std::string name = getPrivateName(described.signature.name);
    auto function = symbols.lookup<FunctionOpInterface>(name);
    if (!function)
      return emitError(described.sizeModule.get().getLoc())
             << "cannot export '" << described.signature.name
             << "': the schedule has removed or renamed it";
    function.setPublic();
    StringAttr sizeFunction =
        symbols.insert(described.sizeModule.get().getBody()->front().clone());
    exports.push_back({described.signature, name, sizeFunction.str()});
  }

  if (failed(runFinish(engine, scheduled)))
    return failure();
  return generateCode(scheduled, exports, *target, kind);
}
