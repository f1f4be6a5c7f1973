//===- Requests.cpp - What Python may ask of MLIR -------------------------===//

#include "Requests.h"

#include "Describe.h"
#include "rota/Report/HtmlPage.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Parser/Parser.h"

using namespace rota;
namespace json = llvm::json;

/// Where a request is about one op, it is the module's last, and the one before
/// it defines its operands.
static Operation *getSubject(ModuleOp module) {
  return &module.getBody()->back();
}

static FailureOr<json::Value> inferResultTypes(Operation *op) {
  auto inference = dyn_cast<InferTypeOpInterface>(op);
  if (!inference)
    return op->emitOpError("cannot infer its result types; pass them");
  SmallVector<Type> types;
  if (failed(inference.inferReturnTypes(
          op->getContext(), op->getLoc(), op->getOperands(),
          op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
          op->getRegions(), types)))
    return op->emitOpError("has no result types that suit these operands");
  return json::Value(json::Array(
      llvm::map_range(types, [](Type type) { return describe(type); })));
}

/// Gives a named linalg op the body that its custom syntax implies.
static FailureOr<json::Value> fillBody(Operation *op) {
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  auto buildBody = structured ? structured.getRegionBuilder() : nullptr;
  if (!buildBody)
    return describe(op);
  Block &body = op->getRegion(0).emplaceBlock();
  for (Value operand : op->getOperands())
    body.addArgument(getElementTypeOrSelf(operand), op->getLoc());
  auto builder = ImplicitLocOpBuilder::atBlockEnd(op->getLoc(), &body);
  bool hasFailed = false;
  buildBody(builder, body, op->getAttrDictionary().getValue(), [&] {
    hasFailed = true;
    return op->emitOpError();
  });
  if (hasFailed)
    return failure();
  return describe(op);
}

/// Takes the sequences out of a module.
static LogicalResult verifyWithLibrary(Engine &engine, Operation *op) {
  if (auto module = dyn_cast<ModuleOp>(op))
    if (failed(engine.verifyScript(module, "schedule")))
      return failure();
  return verify(op);
}

static json::Value print(Engine &engine, Operation *op, bool showsLocations) {
  // Invalid IR comes out in the generic form, and `verify` says why.
  ScopedDiagnosticHandler silence(op->getContext(), [](Diagnostic &) {});
  OpPrintingFlags flags;
  flags.enableDebugInfo(showsLocations);
  // Only an op with no parent gets its aliases printed.
  OwningOpRef<Operation *> copy = op->clone();
  // A script that uses the library is valid, though not to stock MLIR.
  if (succeeded(verifyWithLibrary(engine, op)))
    flags.assumeVerified();
  std::string text;
  llvm::raw_string_ostream os(text);
  if (isa<ModuleOp>(op))
    copy.get()->print(os, flags);
  else
    op->print(os, flags.useLocalScope());
  return toJsonText(text);
}

template <typename Entity>
static FailureOr<json::Value> describeParsed(Entity entity) {
  if (!entity)
    return failure();
  return describe(entity);
}

FailureOr<json::Value> rota::answer(Engine &engine, StringRef verb,
                                    StringRef text) {
  MLIRContext *context = engine.getContext();
  if (verb == "type")
    return describeParsed(parseType(text, context));
  if (verb == "attribute")
    return describeParsed(parseAttribute(text, context));

  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(
      text, ParserConfig(context, /*verifyAfterParse=*/false), "<text>");
  if (!module)
    return failure();
  if (verb == "module")
    return describe(module.get().getOperation());
  if (Operation *op = getSubject(*module); !op->isRegistered())
    return op->emitOpError(
        "is unknown; one of a plugin needs Context(plugins=...)");
  if (verb == "parse")
    return json::Value(true);
  if (verb == "infer")
    return inferResultTypes(getSubject(*module));
  if (verb == "fill")
    return fillBody(getSubject(*module));
  if (verb == "print" || verb == "print-locations")
    return print(engine, getSubject(*module), verb != "print");
  if (verb != "verify")
    return module->emitError() << "unknown request '" << verb << "'";
  if (failed(verifyWithLibrary(engine, getSubject(*module))))
    return failure();
  return json::Value(true);
}
