//===- CompileCommand.cpp - rota compile ----------------------------------===//

#include "Commands.h"
#include "Session.h"

#include "rota/Check/Blame.h"
#include "rota/Dialect/TargetAttr.h"
#include "rota/Interpreter/Plugins.h"
#include "rota/Support/OutputFiles.h"
#include "rota/Target/CHeader.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace rota;

static std::string getHeaderPath(StringRef output) {
  SmallString<128> path = output;
  llvm::sys::path::replace_extension(path, "h");
  return std::string(path);
}

static std::string escapeForMake(StringRef path) {
  SmallString<128> absolute = path;
  std::ignore = llvm::sys::fs::make_absolute(absolute);
  std::string escaped;
  for (char character : absolute) {
    if (character == '$')
      escaped += '$';
    else if (character == ' ' || character == '#')
      escaped += '\\';
    escaped += character;
  }
  return escaped;
}

static std::string getDependencies(StringRef output, const Engine &engine) {
  std::string rule = escapeForMake(output) + ":";
  for (llvm::MemoryBufferRef file : engine.getFiles().getParsedFiles())
    if (llvm::sys::fs::is_regular_file(file.getBufferIdentifier()))
      rule += " \\\n  " + escapeForMake(file.getBufferIdentifier());
  for (const Plugin &plugin : getPlugins())
    rule += " \\\n  " + escapeForMake(plugin.path);
  return rule + '\n';
}

static void printAsJson(raw_ostream &os, ArrayRef<FunctionInterface> functions,
                        const Target &target) {
  llvm::json::OStream out(os);
  out.object([&] {
    out.attribute("version", 1);
    out.attributeArray("functions", [&] {
      for (const FunctionInterface &function : functions)
        out.rawValue(toJson(function.signature));
    });
    out.attribute("missing_features", target.getFeaturesMissingOnHost());
  });
  os << '\n';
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
  FailureOr<Target> target = getTarget(session.getModule());
  if (failed(functions) || failed(target))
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
  std::string dependencies;
  if (options.depfile) {
    dependencies = getDependencies(path, session.getEngine());
    files.push_back({*options.depfile, {dependencies}});
  }
  if (failed(reportError(writeOutputFiles(files))))
    return failure();
  if (options.printsJson)
    printAsJson(llvm::outs(), *functions, *target);
  return success();
}
