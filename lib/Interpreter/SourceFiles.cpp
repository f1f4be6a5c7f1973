//===- SourceFiles.cpp - Reads MLIR files ---------------------------------===//

#include "rota/Interpreter/SourceFiles.h"

#include "BracketDepth.h"
#include "rota/Support/Activity.h"
#include "rota/Support/Limits.h"
#include "rota/Support/TextFile.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/AsmParser/AsmParserState.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Parser/Parser.h"

using namespace rota;

/// The stock handler would begin these with `<unknown>:0:`.
static LogicalResult printIfUnlocated(Diagnostic &diagnostic) {
  if (!isa<UnknownLoc>(diagnostic.getLocation()) ||
      diagnostic.getSeverity() != DiagnosticSeverity::Error ||
      !diagnostic.getNotes().empty())
    return failure();
  llvm::errs() << "rota: error: " << diagnostic << "\n";
  return success();
}

SourceFiles::SourceFiles(MLIRContext *context)
    : context(context), locatedDiagnostics(texts, context),
      unlocatedDiagnostics(context, printIfUnlocated) {}

std::unique_ptr<llvm::MemoryBuffer> SourceFiles::read(StringRef path) {
  llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> file = readTextFile(path);
  if (file)
    return std::move(*file);
  emitError(UnknownLoc::get(context), toString(file.takeError()));
  return nullptr;
}

LogicalResult SourceFiles::checkNesting(StringRef text) {
  uint64_t maxNesting = getLimit(Limit::Nesting);
  std::optional<SMLoc> bracket = findTooDeepBracket(text, maxNesting);
  if (!bracket)
    return success();
  unsigned file = texts.FindBufferContainingLoc(*bracket);
  auto [line, column] = texts.getLineAndColumn(*bracket, file);
  StringRef name = texts.getMemoryBuffer(file)->getBufferIdentifier();
  return emitError(FileLineColLoc::get(context, name, line, column))
         << "the nesting of brackets here is over "
         << describeLimit(Limit::Nesting, maxNesting);
}

StringRef SourceFiles::getText(StringRef name) const {
  for (unsigned id = 1; id <= texts.getNumBuffers(); ++id)
    if (texts.getMemoryBuffer(id)->getBufferIdentifier() == name)
      return texts.getMemoryBuffer(id)->getBuffer();
  return "";
}

SmallVector<llvm::MemoryBufferRef> SourceFiles::getParsedFiles() const {
  return llvm::to_vector(llvm::make_second_range(parsed));
}

/// Keeps `%name` for the C header and for messages about arguments.
static void nameArguments(Block &file, const AsmParserState &positions) {
  file.walk<WalkOrder::PreOrder>([&](func::FuncOp function) {
    const auto *entry = function.isExternal()
                            ? nullptr
                            : positions.getBlockDef(&function.front());
    if (!entry)
      return WalkResult::skip();
    for (auto [argument, definition] :
         llvm::zip(function.getArguments(), entry->arguments)) {
      SMRange range = definition.loc;
      StringRef name(range.Start.getPointer(),
                     range.End.getPointer() - range.Start.getPointer());
      if (name.consume_front("%") && !isa<NameLoc>(argument.getLoc()))
        argument.setLoc(NameLoc::get(
            StringAttr::get(function.getContext(), name), argument.getLoc()));
    }
    return WalkResult::skip();
  });
}

OwningOpRef<ModuleOp> SourceFiles::parse(StringRef path) {
  std::unique_ptr<llvm::MemoryBuffer> file = read(path);
  if (!file)
    return nullptr;
  llvm::MemoryBufferRef contents = *file;
  StringRef name = contents.getBufferIdentifier();
  ScopedActivity activity(name, 0, 0, "parsing this file");
  parsed.insert({name, contents});

  ParserConfig config(context, /*verifyAfterParse=*/false);
  Block block;
  if (isBytecode(contents)) {
    bytecodes.push_back(std::move(file));
    if (failed(readBytecodeFile(contents, &block, config)))
      return nullptr;
  } else {
    texts.AddNewSourceBuffer(std::move(file), SMLoc());
    if (failed(checkNesting(contents.getBuffer())))
      return nullptr;
    // The parser reads a manager's first buffer only.
    llvm::SourceMgr source;
    source.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(contents),
                              SMLoc());
    AsmParserState positions;
    if (failed(parseAsmSourceFile(source, &block, config, &positions)))
      return nullptr;
    nameArguments(block, positions);
  }

  if (llvm::hasSingleElement(block))
    if (auto module = dyn_cast<ModuleOp>(block.front())) {
      module->remove();
      return module;
    }
  auto module = ModuleOp::create(FileLineColLoc::get(context, name, 1, 1));
  module.getBody()->getOperations().splice(module.getBody()->end(),
                                           block.getOperations());
  return module;
}
