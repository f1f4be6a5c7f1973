//===- Reproducer.cpp - A crash, packed to run elsewhere ------------------===//
//
// The archive holds the files byte for byte, so it needs no MLIR to write, and
// repeats a crash of the parser as well as one of a step. Each argument gets a
// folder, in which its file keeps the name that knobs and messages use:
//
//   rota-crash-5e1f0c/reproduce.sh
//                     payload/matmul.mlir
//                     schedule-1/tiles.mlir
//                     include-2/cpu/helpers.mlir
//
//===----------------------------------------------------------------------===//

#include "Reproducer.h"

#include "rota/Support/Version.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TarWriter.h"
#include "llvm/TargetParser/Host.h"

using namespace rota;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// As one word of a POSIX shell.
static std::string quote(StringRef word) {
  if (!word.empty() && llvm::all_of(word, [](char c) {
        return llvm::isAlnum(c) || StringRef("+,-./:=@_").contains(c);
      }))
    return word.str();
  return "'" + llvm::join(llvm::split(word, '\''), R"('\'')") + "'";
}

namespace {
/// Turns the arguments of a command into those of its copy in an archive.
class Packer {
public:
  Packer(llvm::TarWriter &archive, const InputFiles &inputs)
      : archive(archive), inputs(inputs) {}

  void addOption(const OptionSpec &spec, StringRef value);
  void addPayload(StringRef file) {
    arguments += " " + quote(packIfRead(file, "payload"));
  }

  std::string arguments;

private:
  bool pack(StringRef source, const Twine &name);
  std::string packIfRead(StringRef file, StringRef folder);
  bool packScripts(StringRef directory, StringRef folder);

  llvm::TarWriter &archive;
  const InputFiles &inputs;
  unsigned numOptions = 0;
};
} // namespace

bool Packer::pack(StringRef source, const Twine &name) {
  if (!fs::is_regular_file(source))
    return false;
  auto contents = llvm::MemoryBuffer::getFile(source, /*IsText=*/false,
                                              /*RequiresNullTerminator=*/false);
  if (contents)
    archive.append(name.str(), (*contents)->getBuffer());
  return static_cast<bool>(contents);
}

static std::string placeIn(StringRef folder, StringRef file) {
  return (folder + "/" + (file == "-" ? "stdin" : path::filename(file))).str();
}

/// What was not read as a file, such as a library script's name, stays as it
/// is.
std::string Packer::packIfRead(StringRef file, StringRef folder) {
  auto input = inputs.find(file.str());
  std::string name = placeIn(folder, file);
  return input != inputs.end() && pack(input->second, name) ? name : file.str();
}

/// Leaves out the scripts that the command did not read.
bool Packer::packScripts(StringRef directory, StringRef folder) {
  bool hasPacked = false;
  std::string prefix = (directory.rtrim('/') + "/").str();
  for (const auto &[file, source] : inputs)
    if (StringRef name = file; name.consume_front(prefix))
      hasPacked |= pack(source, folder + "/" + name.ltrim('/'));
  return hasPacked;
}

void Packer::addOption(const OptionSpec &spec, StringRef value) {
  std::string folder =
      (spec.longName.ltrim('-') + "-" + Twine(++numOptions)).str();
  std::string newValue = value.str();
  if (spec.longName == "--schedule") {
    newValue = packIfRead(value, folder);
  } else if (spec.longName == "--include") {
    if (!packScripts(value, folder))
      return;
    newValue = folder;
  } else if (spec.longName == "--input" || spec.longName == "--plugin") {
    if (std::string name = placeIn(folder, value); pack(value, name))
      newValue = name;
  } else if (spec.longName == "--depfile") {
    return;
  } else if (spec.longName == "--output" && value != "-") {
    newValue = folder + path::extension(value).str();
  }
  arguments += " " + spec.longName.str();
  if (!spec.value.empty())
    arguments += "=" + quote(newValue);
}

static std::string makeScript(const Command &command, StringRef arguments) {
  std::string script;
  llvm::raw_string_ostream os(script);
  os << "#!/bin/sh\n"
        "# Rota reproducer, version 1\n"
        "# Written by rota "
     << getVersion() << ", on a host whose CPU is "
     << llvm::sys::getHostCPUName() << ".\n"
     << "cd \"$(dirname \"$0\")\" || exit\n";
  for (const char *name :
       {"OMP_NUM_THREADS", "ROTA_SIM_CHIP", "ROTA_VERIFY_EACH"})
    if (const char *value = std::getenv(name))
      os << "export " << name << '=' << quote(value) << '\n';
  os << "exec \"${ROTA:-rota}\" " << command.name << arguments << '\n';
  return script;
}

static llvm::Expected<std::string> writeArchive(const Command &command,
                                                const Options &options,
                                                const InputFiles &inputs) {
  SmallString<128> file;
  if (auto error = fs::createTemporaryFile("rota-crash", "tar", file))
    return llvm::errorCodeToError(error);
  auto archive = llvm::TarWriter::create(file, path::stem(file));
  if (!archive)
    return archive.takeError();

  Packer packer(**archive, inputs);
  packer.addPayload(options.payload);
  for (const auto &[spec, value] : options.given)
    packer.addOption(*spec, value);
  (*archive)->append("reproduce.sh", makeScript(command, packer.arguments));
  return std::string(file);
}

void rota::writeReproducer(const Command &command, const Options &options,
                           const InputFiles &inputs) {
  llvm::Expected<std::string> file = writeArchive(command, options, inputs);
  if (!file) {
    llvm::errs() << "rota: note: cannot write a reproducer: "
                 << toString(file.takeError()) << '\n';
    return;
  }
  llvm::errs() << "rota: note: wrote a reproducer to " << *file << '\n'
               << "rota: note: to run it: tar -xf " << quote(*file) << " && sh "
               << path::stem(*file) << "/reproduce.sh\n";
}
