//===- Accesses.cpp - The access tracker, as a check uses it --------------===//

#include "Accesses.h"

#include "rota/Check/TrackedKernel.h"
#include "rota/Support/SharedValue.h"

using namespace rota;

static bool namesFault(Diagnostic &diagnostic) {
  std::string message = diagnostic.str();
  return llvm::any_of(
      std::array{"race:", "out-of-bounds", "uninitialized"},
      [&](StringRef kind) { return StringRef(message).starts_with(kind); });
}

Attempt rota::trackAccesses(Engine &engine, const Program &program,
                            ModuleOp state, ArrayRef<Variation> variations,
                            size_t &current) {
  SharedValue<size_t> next;
  *next = current;
  Attempt attempt = Attempt::makeSilently([&](Suspect &suspect, raw_ostream &) {
    ScopedDiagnosticHandler listener(engine.getContext(), [&](Diagnostic &any) {
      if (namesFault(any))
        suspect = Suspect::Schedule;
      return success(any.getSeverity() != DiagnosticSeverity::Error);
    });
    FailureOr<TrackedKernel> kernel = TrackedKernel::get(
        engine, state.clone(), program.interface, *program.origin.before);
    if (failed(kernel))
      return failure();
    for (; *next < variations.size(); ++*next) {
      const Variation &variation = variations[*next];
      FailureOr<std::vector<Tensor>> arguments =
          variation.inputs.make(variation.style);
      if (failed(arguments) || failed(kernel->run(*arguments)))
        return failure();
    }
    return success();
  });
  current = *next;
  return attempt;
}
