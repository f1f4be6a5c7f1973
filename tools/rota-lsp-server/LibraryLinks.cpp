//===- LibraryLinks.cpp - Verifies scripts as rota does -------------------===//
//
// Stock MLIR refuses a reference to a sequence that the file does not declare,
// which is how Rota's scripts use the library. The stock server has no hook but
// the verifier. So each op's own check of its references is turned off, and one
// check links the whole file instead.
//
//===----------------------------------------------------------------------===//

#include "LibraryLinks.h"

#include "rota/Interpreter/Engine.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/Parser/Parser.h"

using namespace rota;
using transform::NamedSequenceOp;
using transform::SequenceOp;

/// An interface's model has no state of its own.
static std::vector<std::string> searchedDirs;

static StringRef getFileName(Location location) {
  auto place = location->findInstanceOf<FileLineColLoc>();
  return place ? place.getFilename().getValue() : "";
}

/// Repeats `diagnostic` in the context of `sequence`. An editor shows only what
/// lies in the file, so one about another script goes to `sequence` itself.
static void repeat(Diagnostic &diagnostic, Operation *sequence) {
  MLIRContext *context = sequence->getContext();
  auto translate = [&](Location location) -> Location {
    if (auto place = location->findInstanceOf<FileLineColLoc>())
      return FileLineColLoc::get(context, place.getFilename(), place.getLine(),
                                 place.getColumn());
    return sequence->getLoc();
  };
  Location location = translate(diagnostic.getLocation());
  bool isInFile = getFileName(location) == getFileName(sequence->getLoc());
  Diagnostic copy(isInFile ? location : sequence->getLoc(),
                  diagnostic.getSeverity());
  copy << diagnostic.str();
  if (!isInFile)
    copy.attachNote(location) << "in this script";
  for (Diagnostic &note : diagnostic.getNotes())
    copy.attachNote(translate(note.getLocation())) << note.str();
  context->getDiagEngine().emit(std::move(copy));
}

/// Links a copy of the file that holds `sequence`, in a context whose verifier
/// is the stock one.
static void diagnoseLinks(Operation *root, Operation *sequence) {
  std::string text;
  llvm::raw_string_ostream os(text);
  root->print(os, OpPrintingFlags().printGenericOpForm().enableDebugInfo());

  Engine engine(searchedDirs);
  ScopedDiagnosticHandler handler(
      engine.getContext(), [&](Diagnostic &diagnostic) {
        // The server's own verifier gives the warnings.
        if (diagnostic.getSeverity() == DiagnosticSeverity::Error)
          repeat(diagnostic, sequence);
      });
  if (auto copy = parseSourceString<ModuleOp>(
          text, ParserConfig(engine.getContext(), /*verifyAfterParse=*/false)))
    std::ignore = engine.verifyScript(*copy, getFileName(sequence->getLoc()));
}

namespace {
/// Gives the verifier a reason to call here once for each file.
template <typename Op>
struct LinksFile : SymbolUserOpInterface::ExternalModel<LinksFile<Op>, Op> {
  LogicalResult verifySymbolUses(Operation *op, SymbolTableCollection &) const {
    Operation *root = op, *first = nullptr;
    while (root->getParentOp())
      root = root->getParentOp();
    root->walk<WalkOrder::PreOrder>([&](Operation *any) {
      first = any;
      return isa<NamedSequenceOp, SequenceOp>(any) ? WalkResult::interrupt()
                                                   : WalkResult::advance();
    });
    if (op == first)
      diagnoseLinks(root, op);
    // After a failure, the server would forget the file's definitions.
    return success();
  }
};
} // namespace

/// Stock MLIR takes a sequence that it cannot find to consume nothing, and then
/// warns of each argument that is marked as consumed. This trusts the mark.
static void
getIncludeEffects(const MemoryEffectOpInterface::Concept *, Operation *op,
                  SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  auto include = cast<transform::IncludeOp>(op);
  include.getEffects(effects);
  if (SymbolTable::lookupNearestSymbolFrom(op, include.getTarget()))
    return;
  for (OpOperand &operand : op->getOpOperands()) {
    auto argument = dyn_cast<BlockArgument>(operand.get());
    auto sequence = dyn_cast_if_present<NamedSequenceOp>(
        argument ? argument.getOwner()->getParentOp() : nullptr);
    auto consumesToo = [&](Operation *user) {
      auto step = dyn_cast<transform::TransformOpInterface>(user);
      return user != op && step && transform::isHandleConsumed(argument, step);
    };
    // Only one use may consume it.
    if (sequence && &operand == &*argument.use_begin() &&
        sequence.getArgAttr(
            argument.getArgNumber(),
            transform::TransformDialect::kArgConsumedAttrName) &&
        llvm::none_of(argument.getUsers(), consumesToo))
      transform::consumesHandle(operand, effects);
  }
}

void rota::verifyThroughLibrary(DialectRegistry &registry,
                                ArrayRef<std::string> includeDirs) {
  searchedDirs = includeDirs;
  registry.addExtension(
      +[](MLIRContext *context, transform::TransformDialect *dialect) {
        for (RegisteredOperationName name : context->getRegisteredOperations())
          if (auto *table = name.getInterface<SymbolUserOpInterface>();
              table && &name.getDialect() == dialect)
            table->verifySymbolUses = [](const SymbolUserOpInterface::Concept *,
                                         Operation *, SymbolTableCollection &) {
              return success();
            };
        OperationName(transform::IncludeOp::getOperationName(), context)
            .getInterface<MemoryEffectOpInterface>()
            ->getEffects = getIncludeEffects;
        NamedSequenceOp::attachInterface<LinksFile<NamedSequenceOp>>(*context);
        SequenceOp::attachInterface<LinksFile<SequenceOp>>(*context);
      });
}
