//===- Kit.cpp - All that a worker needs for a subject's jobs -------------===//

#include "Kit.h"

#include "rota/Interpreter/Plugins.h"
#include "rota/Report/HtmlPage.h"
#include "rota/Support/OutputFiles.h"
#include "rota/Tune/Measure.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace rota;
using namespace rota::tuning;
namespace json = llvm::json;

void Kit::addSchedule(const Engine &engine, StringRef nameOrPath) {
  // Unless it turns out to be a file, it is the name of a library script.
  StringRef name = nameOrPath;
  name.consume_back(".mlir");
  schedule = name;
  for (llvm::MemoryBufferRef file : engine.getFiles().getParsedFiles()) {
    StringRef path = file.getBufferIdentifier();
    const ScriptFile *known = engine.getLibrary().lookupPath(path);
    if (!known && path != nameOrPath)
      continue;
    scripts.push_back({known ? known->name : "",
                       llvm::sys::path::filename(path).str(),
                       known && known->isBuiltin,
                       {file.getBuffer().str()}});
    if (path == nameOrPath)
      schedule = scripts.back().name;
  }
  for (const Plugin &plugin : getPlugins())
    plugins.push_back({plugin.contents});
}

void Kit::setSubject(const Subject &subject) {
  rule = subject.rule;
  outline = subject.outline;
  shapes = subject.shapes;
  payload = {};
  llvm::raw_string_ostream os(payload.data);
  // Only a request for an older version of the format can fail.
  std::ignore = writeBytecodeToFile(*subject.payload, os);
}

/// The command's temporary directory goes when it ends.
static llvm::Expected<std::string> unpack(StringRef fileName,
                                          const Bytes &contents) {
  SmallString<128> path;
  if (std::error_code error = llvm::sys::fs::createUniqueDirectory("kit", path))
    return llvm::createStringError("cannot make a temporary folder: " +
                                   error.message());
  llvm::sys::path::append(path, llvm::sys::path::filename(fileName));
  if (llvm::Error error =
          writeOutputFiles(OutputFile{std::string(path), {contents.data}}))
    return error;
  return std::string(path);
}

llvm::Expected<JobResult> Kit::run(const Job &job) const {
  setLimits(limits);
  useThreads(threads);
  if (job.kind == Job::Kind::Build)
    Target::assumeHost(machine.host);

  std::string path;
  for (const Bytes &plugin : plugins) {
    if (llvm::Error error = unpack("plugin.so", plugin).moveInto(path))
      return error;
    if (llvm::Error error = loadPlugin(path))
      return error;
  }
  std::vector<ScriptFile> library;
  std::string nameOrPath = schedule;
  for (const Script &script : scripts) {
    if (llvm::Error error =
            unpack(script.fileName, script.contents).moveInto(path))
      return error;
    if (script.name.empty())
      nameOrPath = path;
    else
      library.push_back({script.name, path, script.isBuiltin});
  }
  if (llvm::Error error = unpack("payload.mlirbc", payload).moveInto(path))
    return error;

  Engine engine(ScriptLibrary({}, std::move(library)));
  FailureOr<Schedule> loaded = engine.loadSchedule(nameOrPath);
  FailureOr<Payload> parsed = engine.loadPayload(path);
  FailureOr<FunctionInterface> interface = failure();
  if (succeeded(parsed))
    interface = describeOneFunction(*parsed->module, std::nullopt);
  if (failed(loaded) || failed(interface))
    return llvm::createStringError("cannot load what the sweep has sent");
  if (isUnchecked)
    loaded->disableGuards();
  Subject subject{"",
                  outline,
                  rule,
                  {},
                  {},
                  std::move(parsed->module),
                  std::move(*interface),
                  shapes};
  return doJob(
      {engine, *loaded, device, /*jobs=*/1, machine.name == kSimulator},
      subject, job);
}

namespace rota {
static json::Value toJSON(const ShapeRequest &request) {
  return json::Object{{"argument", toJsonText(request.argument)},
                      {"shape", request.shape}};
}

static bool fromJSON(const json::Value &value, ShapeRequest &request,
                     json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("argument", request.argument) &&
         fields.map("shape", request.shape);
}
} // namespace rota

json::Value tuning::toJSON(const Kit::Script &script) {
  return json::Object{{"name", toJsonText(script.name)},
                      {"file", toJsonText(script.fileName)},
                      {"builtin", script.isBuiltin},
                      {"contents", script.contents}};
}

bool tuning::fromJSON(const json::Value &value, Kit::Script &script,
                      json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("name", script.name) &&
         fields.map("file", script.fileName) &&
         fields.map("builtin", script.isBuiltin) &&
         fields.map("contents", script.contents);
}

json::Value tuning::toJSON(const Kit &kit) {
  json::Object limits;
  for (auto [limit, value] : kit.limits)
    limits[std::to_string(static_cast<int>(limit))] = value;
  return json::Object{
      {"machine", kit.machine},       {"device", static_cast<int>(kit.device)},
      {"threads", kit.threads},       {"unchecked", kit.isUnchecked},
      {"limits", std::move(limits)},  {"schedule", toJsonText(kit.schedule)},
      {"scripts", kit.scripts},       {"plugins", kit.plugins},
      {"rule", toJsonText(kit.rule)}, {"outline", kit.outline},
      {"shapes", kit.shapes},         {"payload", kit.payload}};
}

bool tuning::fromJSON(const json::Value &value, Kit &kit, json::Path path) {
  json::ObjectMapper fields(value, path);
  std::map<std::string, uint64_t> limits;
  if (!fields || !fields.map("limits", limits))
    return false;
  for (const auto &[key, limit] : limits)
    if (int number = 0; llvm::to_integer(key, number))
      kit.limits[static_cast<Limit>(number)] = limit;
  return fields.map("machine", kit.machine) &&
         mapEnum(fields, "device", kit.device) &&
         fields.map("threads", kit.threads) &&
         fields.map("unchecked", kit.isUnchecked) &&
         fields.map("schedule", kit.schedule) &&
         fields.map("scripts", kit.scripts) &&
         fields.map("plugins", kit.plugins) && fields.map("rule", kit.rule) &&
         fields.map("outline", kit.outline) &&
         fields.map("shapes", kit.shapes) && fields.map("payload", kit.payload);
}
