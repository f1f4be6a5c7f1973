//===- CompileCommand.cpp - rota compile ----------------------------------===//

#include "Commands.h"
#include "Session.h"

#include "rota/Check/Blame.h"
#include "rota/Support/OutputFiles.h"
#include "rota/Target/CHeader.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

using namespace rota;

static std::string getHeaderPath(StringRef output) {
  SmallString<128> path = output;
  llvm::sys::path::replace_extension(path, "h");
  return std::string(path);
}

LogicalResult rota::runCompile(const Options &options) {
  EmitKind kind = llvm::StringSwitch<EmitKind>(options.emit)
                      .Case("obj", EmitKind::Object)
                      .Case("llvm", EmitKind::LLVM)
                      .Case("asm", EmitKind::Assembly)
                      .Case("ptx", EmitKind::Ptx)
                      .Case("cubin", EmitKind::Cubin)
                      .Default(EmitKind::SharedLibrary);

  Session session(options);
  if (failed(session.protectSources()) || failed(session.load()))
    return failure();
  FailureOr<std::vector<FunctionInterface>> functions =
      describeFunctions(session.getModule(), options.function);
  if (failed(functions))
    return failure();
  FailureOr<const AppliedSchedule *> applied = session.applyScheduleOnRecord();
  if (failed(applied))
    return failure();
  FailureOr<std::string> code =
      compileOrBlame(session.getEngine(), **applied, *functions, kind);
  if (failed(code))
    return failure();

  const std::string &path = options.outputs.front();
  bool isLibrary = kind == EmitKind::SharedLibrary;
  SmallVector<OutputFile, 2> files = {{path, {*code}, isLibrary}};
  std::string header;
  if ((isLibrary || kind == EmitKind::Object) && !isStream(path)) {
    header = getCHeader(
        llvm::map_to_vector(*functions, [](const FunctionInterface &function) {
          return function.signature;
        }));
    files.push_back({getHeaderPath(path), {header}});
  }
  return reportError(writeOutputFiles(files));
}
