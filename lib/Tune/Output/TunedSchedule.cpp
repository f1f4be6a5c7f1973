//===- TunedSchedule.cpp - Writes the winners as a script -----------------===//
//
// Each winner becomes a rule that matches its outline and binds its knobs. The
// rules for kernels go ahead of those in `auto`, which also cuts the kernels
// out. Where `auto` would not cut out the same kernel, or the swept schedule
// does more to it than its rule does, that schedule takes the place of `auto`.
//
//===----------------------------------------------------------------------===//

#include "TunedSchedule.h"

#include "OwnScripts.h"
#include "rota/Dialect/TargetAttr.h"
#include "rota/Support/OutputFiles.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Path.h"

using namespace rota;
using namespace rota::tuning;
using transform::NamedSequenceOp;

namespace {
class Writer {
public:
  Writer(const Schedule &schedule, const SweepFile &sweep)
      : schedule(schedule), sweep(sweep), scripts(schedule) {}

  std::string write(ArrayRef<const KernelOutcome *> winners, bool autoCuts);

private:
  std::string quote(StringRef string) const;
  void writeComment(unsigned indent, const Twine &comment);
  void writeHead(const Twine &name, ArrayRef<StringRef> arguments,
                 NamedSequenceOp callee);
  void writeInclude(NamedSequenceOp callee, ArrayRef<StringRef> arguments);
  void writeRule(const KernelOutcome &outcome, StringRef name);
  void writeKernelDispatch(StringRef name, SmallVector<std::string> rules,
                           bool autoCuts);

  const Schedule &schedule;
  const SweepFile &sweep;
  OwnScripts scripts;
  std::string text;
  llvm::raw_string_ostream os{text};
};
} // namespace

std::string Writer::quote(StringRef string) const {
  Attribute text = StringAttr::get(schedule.getModule().getContext(), string);
  return llvm::formatv("{0}", text);
}

/// A file's name could otherwise end the comment.
void Writer::writeComment(unsigned indent, const Twine &comment) {
  std::string line = comment.str();
  std::ranges::replace_if(line, [](unsigned char c) { return c < ' '; }, ' ');
  os.indent(indent) << "// " << line << '\n';
}

/// Begins a sequence that passes its arguments on to `callee`, which may be
/// null.
void Writer::writeHead(const Twine &name, ArrayRef<StringRef> arguments,
                       NamedSequenceOp callee) {
  os << "  transform.named_sequence @" << name << '(';
  llvm::interleaveComma(
      llvm::seq<unsigned>(arguments.size()), os, [&](unsigned index) {
        bool isConsumed =
            callee &&
            isa<transform::AnyOpType>(callee.getArgumentTypes()[index]) &&
            callee.getArgAttr(
                index, transform::TransformDialect::kArgConsumedAttrName);
        os << arguments[index] << ": !op {transform."
           << (isConsumed ? "consumed" : "readonly") << '}';
      });
  os << ") {\n";
}

/// Beyond `arguments`, an entry point takes the ops that its types name.
void Writer::writeInclude(NamedSequenceOp callee,
                          ArrayRef<StringRef> arguments) {
  SmallVector<std::string> operands, types;
  for (auto [index, type] : llvm::enumerate(callee.getArgumentTypes())) {
    if (isa<transform::AnyOpType>(type)) {
      operands.push_back(arguments[index].str());
      types.push_back("!op");
      continue;
    }
    operands.push_back("%typed" + std::to_string(index));
    types.push_back(llvm::formatv("{0}", type));
    os << "      " << operands.back() << " = transform.";
    if (index < arguments.size())
      os << "cast " << arguments[index] << " : !op to " << type << '\n';
    else
      os << "structured.match ops{["
         << quote(cast<transform::OperationType>(type).getOperationName())
         << "]} in " << arguments[0] << " : (!op) -> " << type << '\n';
  }
  bool suppresses =
      callee == scripts.getSequence("") && scripts.suppressesFailures();
  os << "      transform.include @" << quote(callee.getSymName())
     << " failures(" << (suppresses ? "suppress" : "propagate") << ") ("
     << llvm::join(operands, ", ") << ") : (" << llvm::join(types, ", ")
     << ") -> (";
  llvm::interleaveComma(callee.getResultTypes(), os);
  os << ")\n";
}

void Writer::writeRule(const KernelOutcome &outcome, StringRef name) {
  const Subject &subject = outcome.getSubject();
  SmallVector<StringRef> arguments = {"%kernel", "%root"};
  if (subject.isFunction())
    arguments = {"%payload"};
  NamedSequenceOp callee = scripts.getSequence(subject.rule);

  writeComment(2, subject.name + " at " + subject.places.front() + ": " +
                      outcome.describe() + ".");
  writeHead(name, arguments, callee);
  os << "    transform.rota.require \"target.arch == '"
     << getTarget(*subject.payload).value_or(Target()).arch << "'\"\n";
  os << "    transform.rota.match_outline " << arguments[0] << " [";
  llvm::interleave(
      subject.outline, os,
      [&](StringRef line) { os << "\n      " << quote(line); }, ",");
  os << "\n    ] : !op\n    transform.rota.bind_knobs {";
  llvm::ListSeparator comma;
  for (const auto &[knobName, value] :
       outcome.winner.value_or(Trial()).getChoice()) {
    const Knob &knob = *llvm::cantFail(findKnob(schedule.getKnobs(), knobName));
    Attribute option = llvm::cantFail(knob.parseOption(value));
    os << comma << quote(scripts.getName(knob)) << " = ";
    option.print(os, /*elideType=*/isa<IntegerAttr>(option));
  }
  os << "} {\n";
  writeInclude(callee, arguments);
  os << "    }\n    transform.yield\n  }\n\n";
}

void Writer::writeKernelDispatch(StringRef name, SmallVector<std::string> rules,
                                 bool autoCuts) {
  NamedSequenceOp cutter = autoCuts ? nullptr : scripts.getSequence("");
  if (cutter)
    rules.push_back("@\"auto.rule\"");
  writeHead(name, {"%payload"}, cutter);
  os << "    transform.rota.prefer_rules [" << llvm::join(rules, ", ")
     << "] {\n";
  if (cutter)
    writeInclude(cutter, {"%payload"});
  else
    os << "      transform.include @\"auto.__transform_main\" "
          "failures(propagate) (%payload) : (!op) -> ()\n";
  os << "    }\n    transform.yield\n  }\n";
}

std::string Writer::write(ArrayRef<const KernelOutcome *> winners,
                          bool autoCuts) {
  text.clear();
  const StudyKey &key = winners.front()->key;
  writeComment(0, "The winners of " +
                      llvm::sys::path::filename(sweep.source->getPath()) +
                      "; every other kernel goes to `auto`.");
  writeComment(0, "Tuned schedule, format 1, by Rota " + key.version + " on " +
                      key.machine +
                      (key.threads
                           ? ", with --threads " + std::to_string(key.threads)
                           : "") +
                      ".");
  os << "!op = !transform.any_op\nmodule attributes "
        "{transform.with_named_sequence} {\n";

  SmallVector<std::string> kernelRules, functionRules;
  for (auto [index, outcome] : llvm::enumerate(winners)) {
    std::string name = "tuned_" + std::to_string(index + 1);
    writeRule(*outcome, name);
    (outcome->getSubject().isFunction() ? functionRules : kernelRules)
        .push_back("@" + name);
  }
  if (!kernelRules.empty())
    writeKernelDispatch(functionRules.empty() ? Schedule::kMain : "by_kernel",
                        kernelRules, autoCuts);
  if (!functionRules.empty()) {
    writeHead(Schedule::kMain, {"%payload"}, nullptr);
    os << "    transform.rota.dispatch_functions %payload to ["
       << llvm::join(functionRules, ", ") << "] else "
       << (kernelRules.empty() ? "@\"auto.__transform_main\"" : "@by_kernel")
       << " : !op\n    transform.yield\n  }\n";
  }
  scripts.print(os);
  os << "}\n";
  return text;
}

/// Whether `script` gives the subject's payload the IR of its winner.
static llvm::Expected<bool> replays(Engine &engine, StringRef script,
                                    const KernelOutcome &outcome) {
  SmallString<128> path;
  if (std::error_code error =
          llvm::sys::fs::createTemporaryFile("tuned", "mlir", path))
    return llvm::createStringError("cannot make a temporary file: " +
                                   error.message());
  llvm::FileRemover remover(path);
  if (llvm::Error error =
          writeOutputFiles(OutputFile{path.str().str(), {script}}))
    return error;

  auto replay = [&](raw_ostream &) {
    ModuleOp payload = *outcome.getSubject().payload;
    FailureOr<Schedule> tuned = engine.loadSchedule(path);
    return success(succeeded(tuned) && succeeded(tuned->apply(payload)) &&
                   outcome.winner &&
                   getDigest(payload) == outcome.winner->irDigest);
  };
  llvm::Expected<IsolatedTask> task =
      startConfined(replay, {/*seconds=*/3600, UINT64_MAX});
  if (!task)
    return task.takeError();
  return task->wait().ending == IsolatedTask::Ending::Succeeded;
}

llvm::Expected<std::string>
rota::tuning::makeTunedSchedule(const Workshop &workshop,
                                const SweepFile &sweep,
                                ArrayRef<const KernelOutcome *> winners) {
  Writer writer(workshop.schedule, sweep);
  bool autoCuts = true;
  for (const KernelOutcome *outcome : winners) {
    // Alone, as the other kernels of its function were timed with their
    // defaults.
    llvm::Expected<bool> isSame =
        replays(workshop.engine, writer.write(outcome, autoCuts), *outcome);
    if (isSame && !*isSame && autoCuts && !outcome->getSubject().isFunction()) {
      autoCuts = false;
      isSame =
          replays(workshop.engine, writer.write(outcome, autoCuts), *outcome);
    }
    if (!isSame)
      return isSame.takeError();
    if (!*isSame)
      sweep.source->emitWarning(
          sweep.output.place,
          "the tuned schedule does not give the very IR that was timed for " +
              outcome->getSubject().name +
              "; check and time it with 'rota bench'");
  }
  return writer.write(winners, autoCuts);
}
