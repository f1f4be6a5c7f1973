//===- OwnScripts.cpp - The user's part of a schedule ---------------------===//
//
// A nested module's name qualifies its knobs. So each script gets a module, and
// its knobs keep their own names, which its expressions use.
//
//===----------------------------------------------------------------------===//

#include "OwnScripts.h"

#include "rota/Interpreter/StepHook.h"

using namespace rota;
using namespace rota::tuning;
using transform::NamedSequenceOp;
using transform::TransformDialect;

/// Keeps a script called `matmul` apart from the library's `cpu/matmul`.
static constexpr llvm::StringLiteral kPrefix = "swept.";

/// A sequence that can be included, with the body of a top-level op.
static NamedSequenceOp giveName(Operation *unnamed) {
  OpBuilder builder(unnamed->getContext());
  Block &body = unnamed->getRegion(0).front();
  auto sequence = NamedSequenceOp::create(
      builder, unnamed->getLoc(), (kPrefix + "main").str(),
      TypeAttr::get(builder.getFunctionType(
          body.getArgumentTypes(), body.getTerminator()->getOperandTypes())),
      /*sym_visibility=*/nullptr, /*arg_attrs=*/nullptr, /*res_attrs=*/nullptr);
  IRMapping mapping;
  unnamed->getRegion(0).cloneInto(&sequence.getBody(), mapping);
  llvm::SmallDenseSet<unsigned> consumed;
  transform::getConsumedBlockArguments(body, consumed);
  for (unsigned index : llvm::seq(body.getNumArguments()))
    sequence.setArgAttr(index,
                        consumed.contains(index)
                            ? TransformDialect::kArgConsumedAttrName
                            : TransformDialect::kArgReadOnlyAttrName,
                        builder.getUnitAttr());
  return sequence;
}

OwnScripts::OwnScripts(const Schedule &schedule)
    : schedule(schedule),
      copies(ModuleOp::create(schedule.getModule().getLoc())),
      entryPoint(dyn_cast<NamedSequenceOp>(schedule.getEntryPoint())) {
  llvm::StringMap<ModuleOp> modules;
  for (Operation &op : schedule.getModule()) {
    if (isLibraryStep(&op))
      continue;
    std::string script = kPrefix.drop_back().str();
    for (const Knob &knob : schedule.getKnobs())
      if (op.isAncestor(knob.getOp()))
        script =
            StringRef(getName(knob))
                .drop_back(
                    knob.getOp()->getAttrOfType<StringAttr>("name").size() + 1);
    ModuleOp &module = modules[script];
    if (!module) {
      module = ModuleOp::create(op.getLoc(), script);
      module->setAttr(TransformDialect::kWithNamedSequenceAttrName,
                      UnitAttr::get(op.getContext()));
      copies->push_back(module);
    }

    if (isa<NamedSequenceOp>(op)) {
      module.push_back(op.clone());
      continue;
    }
    entryPoint = giveName(&op);
    module.push_back(entryPoint);
    auto sequence = dyn_cast<transform::SequenceOp>(op);
    isSuppressing = sequence && sequence.getFailurePropagationMode() ==
                                    transform::FailurePropagationMode::Suppress;
  }
}

void OwnScripts::print(raw_ostream &os) const {
  if (copies.get().getBody()->empty())
    return;
  os << "\n  // The scripts that were swept.\n";
  // Alone, the copies do not verify, as the library's sequences are missing.
  for (Operation &module : copies.get()) {
    std::string text;
    llvm::raw_string_ostream printed(text);
    module.print(printed, OpPrintingFlags().assumeVerified().useLocalScope());
    for (StringRef line : llvm::split(text, '\n'))
      os << "  " << line << '\n';
  }
}

NamedSequenceOp OwnScripts::getSequence(StringRef name) const {
  return name.empty()
             ? entryPoint
             : schedule.getModule().lookupSymbol<NamedSequenceOp>(name);
}

std::string OwnScripts::getName(const Knob &knob) const {
  return ((isLibraryStep(knob.getOp()) ? "" : kPrefix) + knob.getName()).str();
}
