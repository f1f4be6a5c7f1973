//===- Linker.cpp - Joins a script with what it includes ------------------===//
//
// A reference means, in this order:
//
//   @tile, @inner::@tile the sequence that stock MLIR finds, if it has a body
//   @tile                a sequence in another module of the same file
//   @"cpu/matmul.tile"   the sequence `tile` of the script `cpu/matmul`
//   @tile                the one public `tile` in the user's folders, or else
//                        in Rota's library
//
// Only the scripts that are reached get parsed, so that the library can grow
// without slowing the start of the tool.
//
//===----------------------------------------------------------------------===//

#include "Linker.h"

#include "rota/Support/Suggest.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/IR/Verifier.h"
#include "llvm/ADT/StringExtras.h"

#include <deque>
#include <map>

using namespace rota;
using transform::NamedSequenceOp;

namespace {
struct Script {
  std::string name;
  bool isBuiltin = false;
  /// The sequences that have a body. Of those that share a name, the first in
  /// the outermost module.
  llvm::StringMap<NamedSequenceOp> sequences;
  SmallVector<Operation *> unnamedEntryPoints;
  OwningOpRef<ModuleOp> owned;
};

struct Definition {
  const Script *script;
  NamedSequenceOp sequence;
};

/// An op of the linked module, and where it came from.
struct Copy {
  const Script *script;
  Operation *original;
  Operation *op;
};

class Linker {
public:
  Linker(Location place, const ScriptLibrary &library, SourceFiles &files)
      : library(library), files(files), linked(ModuleOp::create(place)),
        symbols(*linked) {
    linked.get()->setAttr(
        transform::TransformDialect::kWithNamedSequenceAttrName,
        UnitAttr::get(place.getContext()));
  }

  FailureOr<Schedule> link(ModuleOp module, StringRef name,
                           StringRef entryPoint);
  LogicalResult linkWhole(ModuleOp module, StringRef name);

private:
  FailureOr<Script *> addMainScript(ModuleOp module, StringRef name);
  /// Links and verifies what has been copied, and returns its knobs.
  FailureOr<std::vector<Knob>> linkCopies();
  Operation *copyUnnamed(const Script &script, Operation *entryPoint);
  FailureOr<Script *> addScript(ModuleOp module, StringRef name);
  FailureOr<const Script *> load(const ScriptFile &file);
  FailureOr<Definition> resolve(Operation *user, const Copy &within,
                                SymbolRefAttr reference);
  FailureOr<Definition> search(Operation *user, const Script &from,
                               StringRef name);
  NamedSequenceOp copy(Definition definition);
  FailureOr<Operation *> copyEntryPoint(ModuleOp module, const Script &script,
                                        StringRef name);
  LogicalResult linkReferences(Operation *user, const Copy &within);

  const ScriptLibrary &library;
  SourceFiles &files;
  OwningOpRef<ModuleOp> linked;
  SymbolTable symbols;
  std::deque<Script> scripts;
  DenseMap<const ScriptFile *, const Script *> loaded;
  DenseMap<Operation *, NamedSequenceOp> copies;
  /// The copies in order. Those at the end may have references left to link.
  std::deque<Copy> worklist;
};
} // namespace

bool rota::isUnnamedEntryPoint(Operation *op) {
  return op->hasTrait<transform::PossibleTopLevelTransformOpTrait>() &&
         op->getNumOperands() == 0 && op->use_empty();
}

static std::string suggestSequence(const Script &script, StringRef name) {
  SmallVector<std::string> names(script.sequences.keys());
  llvm::sort(names);
  return suggestNearest(name, names);
}

/// The names of the modules between `op` and its script, each after a dot.
static std::string getModulePath(Operation *op) {
  std::string path;
  for (; op->getParentOp(); op = op->getParentOp())
    if (auto module = dyn_cast<ModuleOp>(op); module && module.getName())
      path = ("." + *module.getName() + path).str();
  return path;
}

static LogicalResult verifyKnobNames(ModuleOp script) {
  std::map<std::pair<std::string, StringRef>, Operation *> knobs;
  return failure(script
                     .walk<WalkOrder::PreOrder>([&](Operation *op) {
                       if (!Knob::isKnob(op))
                         return WalkResult::advance();
                       auto name = op->getAttrOfType<StringAttr>("name");
                       auto [first, isNew] =
                           knobs.try_emplace({getModulePath(op), name}, op);
                       if (isNew)
                         return WalkResult::advance();
                       InFlightDiagnostic error = op->emitError();
                       error << "this script has two knobs named " << name;
                       error.attachNote(first->second->getLoc())
                           << "the first is here";
                       return WalkResult::interrupt();
                     })
                     .wasInterrupted());
}

static LogicalResult collectSequences(ModuleOp module, Script &script) {
  DenseSet<StringRef> names;
  for (auto sequence : module.getOps<NamedSequenceOp>()) {
    if (sequence.isExternal())
      continue;
    if (!names.insert(sequence.getSymName()).second)
      return sequence.emitError() << "this module has two sequences named @"
                                  << sequence.getSymName();
    script.sequences.try_emplace(sequence.getSymName(), sequence);
  }
  for (Operation &op : module) {
    if (isUnnamedEntryPoint(&op))
      script.unnamedEntryPoints.push_back(&op);
    if (auto nested = dyn_cast<ModuleOp>(op))
      if (failed(collectSequences(nested, script)))
        return failure();
  }
  return success();
}

FailureOr<Script *> Linker::addScript(ModuleOp module, StringRef name) {
  Script &script = scripts.emplace_back();
  script.name = name;
  if (failed(verifyKnobNames(module)) ||
      failed(collectSequences(module, script)))
    return failure();
  return &script;
}

FailureOr<const Script *> Linker::load(const ScriptFile &file) {
  if (const Script *script = loaded.lookup(&file))
    return script;
  OwningOpRef<ModuleOp> module = files.parse(file.path);
  if (!module)
    return failure();
  FailureOr<Script *> script = addScript(*module, file.name);
  if (failed(script))
    return failure();
  (*script)->isBuiltin = file.isBuiltin;
  (*script)->owned = std::move(module);
  return loaded[&file] = *script;
}

FailureOr<Definition> Linker::resolve(Operation *user, const Copy &within,
                                      SymbolRefAttr reference) {
  const Script &from = *within.script;
  auto visible = SymbolTable::lookupNearestSymbolFrom<NamedSequenceOp>(
      within.original->getParentOp(), reference);
  if (visible && !visible.isExternal())
    return Definition{&from, visible};
  StringRef name = reference.getLeafReference();
  if (NamedSequenceOp local = from.sequences.lookup(name))
    return Definition{&from, local};

  auto [scriptName, member] = name.rsplit('.');
  const ScriptFile *file =
      member.empty() ? nullptr : library.lookup(scriptName);
  if (!file)
    return search(user, from, name);
  FailureOr<const Script *> script = load(*file);
  if (failed(script))
    return failure();
  NamedSequenceOp sequence = (*script)->sequences.lookup(member);
  if (!sequence)
    return user->emitError()
           << "script '" << scriptName << "' has no sequence @" << member
           << suggestSequence(**script, member);
  if (sequence.isPrivate() && *script != &from)
    return user->emitError() << "sequence @" << member
                             << " is private to script '" << scriptName << "'";
  return Definition{*script, sequence};
}

FailureOr<Definition> Linker::search(Operation *user, const Script &from,
                                     StringRef name) {
  for (bool builtin : {false, true}) {
    SmallVector<Definition> found;
    for (const ScriptFile &file : library.getScripts()) {
      if (file.isBuiltin != builtin || !file.mayDefine(name))
        continue;
      FailureOr<const Script *> script = load(file);
      if (failed(script))
        return failure();
      NamedSequenceOp sequence = (*script)->sequences.lookup(name);
      if (sequence && !sequence.isPrivate())
        found.push_back({*script, sequence});
    }
    if (found.size() == 1)
      return found.front();
    if (found.empty())
      continue;
    InFlightDiagnostic error = user->emitError()
                               << "several scripts define @" << name;
    for (auto [script, sequence] : found)
      error.attachNote(sequence.getLoc())
          << "write @\"" << script->name << "." << name << "\" for this one";
    return error;
  }

  if (auto [scriptName, member] = name.rsplit('.'); !member.empty())
    return user->emitError() << "unknown script '" << scriptName << "'"
                             << suggestNearest(scriptName, library.getNames());
  return user->emitError() << "no sequence @" << name
                           << " in this script, a -I folder or the library"
                           << suggestSequence(from, name);
}

NamedSequenceOp Linker::copy(Definition definition) {
  NamedSequenceOp &copied = copies[definition.sequence];
  if (!copied) {
    copied = definition.sequence.clone();
    copied.setSymName(definition.script->name + "." +
                      copied.getSymName().str());
    if (definition.script->isBuiltin)
      copied->setAttr(kLibraryAttrName, UnitAttr::get(copied.getContext()));
    symbols.insert(copied);
    worklist.push_back({definition.script, definition.sequence, copied});
  }
  return copied;
}

Operation *Linker::copyUnnamed(const Script &script, Operation *entryPoint) {
  Operation *copied = entryPoint->clone();
  linked->push_back(copied);
  worklist.push_back({&script, entryPoint, copied});
  return copied;
}

FailureOr<Operation *>
Linker::copyEntryPoint(ModuleOp module, const Script &script, StringRef name) {
  if (NamedSequenceOp entry = script.sequences.lookup(name))
    return copy({&script, entry}).getOperation();

  ArrayRef<Operation *> unnamed = script.unnamedEntryPoints;
  if (name != Schedule::kMain || unnamed.empty())
    return module.emitError()
           << "schedule '" << script.name << "' has no sequence @" << name
           << " to start from" << suggestSequence(script, name);
  if (unnamed.size() > 1) {
    InFlightDiagnostic error =
        unnamed[1]->emitError("this script has two top-level sequences");
    error.attachNote(unnamed[0]->getLoc()) << "the first is here";
    return error;
  }
  return copyUnnamed(script, unnamed.front());
}

static LogicalResult verifyEntryArguments(Operation *entry) {
  TypeRange types = entry->getRegion(0).getArgumentTypes();
  if (!types.empty() &&
      llvm::all_of(types.drop_front(), llvm::IsaPred<transform::OperationType>))
    return success();
  return entry->emitError(
      "an entry point takes a handle to the payload, and after it only handles "
      "that name their ops, such as !transform.op<\"linalg.matmul\">");
}

LogicalResult Linker::linkReferences(Operation *user, const Copy &within) {
  bool resolved = true;
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](SymbolRefAttr reference) {
    FailureOr<Definition> definition = resolve(user, within, reference);
    resolved &= succeeded(definition);
    if (succeeded(definition))
      reference = SymbolRefAttr::get(copy(*definition));
    return std::make_pair(reference, WalkResult::skip());
  });
  replacer.replaceElementsIn(user);
  return success(resolved);
}

FailureOr<Script *> Linker::addMainScript(ModuleOp module, StringRef name) {
  FailureOr<Script *> main = addScript(module, name);
  if (failed(main))
    return failure();
  // A library script that others include back must not be loaded twice.
  if (auto place = dyn_cast<FileLineColLoc>(module.getLoc()))
    if (const ScriptFile *file = library.lookupPath(place.getFilename())) {
      loaded[file] = *main;
      (*main)->isBuiltin = file->isBuiltin;
    }
  return main;
}

FailureOr<std::vector<Knob>> Linker::linkCopies() {
  SmallVector<std::pair<Operation *, std::string>> knobOps;
  for (; !worklist.empty(); worklist.pop_front()) {
    const Copy &copied = worklist.front();
    WalkResult result =
        copied.op->walk<WalkOrder::PreOrder>([&](Operation *op) -> WalkResult {
          if (Knob::isKnob(op))
            knobOps.emplace_back(op, copied.script->name +
                                         getModulePath(copied.original));
          // Other ops' symbols are the payload's.
          if (!isa<SymbolUserOpInterface>(op))
            return success();
          return linkReferences(op, copied);
        });
    if (result.wasInterrupted())
      return failure();
  }
  if (failed(verify(*linked)))
    return failure();

  std::vector<Knob> knobs;
  for (const auto &[op, qualifier] : knobOps) {
    FailureOr<Knob> knob = Knob::create(op, qualifier);
    if (failed(knob))
      return failure();
    knobs.push_back(std::move(*knob));
  }
  return knobs;
}

FailureOr<Schedule> Linker::link(ModuleOp module, StringRef name,
                                 StringRef entryPoint) {
  FailureOr<Script *> main = addMainScript(module, name);
  if (failed(main))
    return failure();
  FailureOr<Operation *> entry = copyEntryPoint(module, **main, entryPoint);
  if (failed(entry))
    return failure();
  FailureOr<std::vector<Knob>> knobs = linkCopies();
  if (failed(knobs) || failed(verifyEntryArguments(*entry)))
    return failure();
  return Schedule(std::move(linked), *entry, std::move(*knobs));
}

LogicalResult Linker::linkWhole(ModuleOp module, StringRef name) {
  FailureOr<Script *> main = addMainScript(module, name);
  if (failed(main))
    return failure();
  module.walk([&](NamedSequenceOp sequence) {
    if (!sequence.isExternal())
      copy({*main, sequence});
  });
  for (Operation *entryPoint : (*main)->unnamedEntryPoints)
    copyUnnamed(**main, entryPoint);
  return linkCopies();
}

FailureOr<Schedule> rota::linkSchedule(ModuleOp script, StringRef name,
                                       StringRef entryPoint,
                                       const ScriptLibrary &library,
                                       SourceFiles &files) {
  return Linker(script.getLoc(), library, files).link(script, name, entryPoint);
}

LogicalResult rota::verifyLinks(ModuleOp script, StringRef name,
                                const ScriptLibrary &library,
                                SourceFiles &files) {
  return Linker(script.getLoc(), library, files).linkWhole(script, name);
}
