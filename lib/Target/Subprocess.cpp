//===- Subprocess.cpp - Runs a tool on temporary files --------------------===//

#include "Subprocess.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

using namespace llvm;

static std::string readIfPresent(StringRef path) {
  auto buffer = MemoryBuffer::getFile(path);
  return buffer ? (*buffer)->getBuffer().str() : "";
}

static Error writeFile(StringRef path, StringRef bytes) {
  return writeToOutput(path, [&](raw_ostream &os) {
    os << bytes;
    return Error::success();
  });
}

Expected<rota::ToolRun> rota::runTool(StringRef program,
                                      ArrayRef<StringRef> arguments,
                                      std::optional<ToolInput> input) {
  SmallString<128> folder;
  if (std::error_code error = sys::fs::createUniqueDirectory("rota", folder))
    return createStringError("cannot create a temporary folder for " + program +
                             ": " + error.message());
  scope_exit removeFolder(
      [&] { std::ignore = sys::fs::remove_directories(folder); });
  folder += '/';
  std::string source = (folder + (input ? input->name : "")).str();
  std::string output = (folder + "output").str();
  std::string log = (folder + "log").str();

  SmallVector<StringRef> command = {program};
  if (input) {
    if (Error error = writeFile(source, input->bytes))
      return error;
    command.append({source, "-o", output});
  }
  append_range(command, arguments);

  std::string reason;
  bool cannotStart = false;
  int status = sys::ExecuteAndWait(program, command, /*Env=*/std::nullopt,
                                   {"", log, log}, /*SecondsToWait=*/0,
                                   /*MemoryLimit=*/0, &reason, &cannotStart);
  if (cannotStart)
    return createStringError("cannot run " + program + ": " + reason);
  std::string text = readIfPresent(log) + reason;
  return ToolRun{status == 0, join(split(text, folder), ""),
                 readIfPresent(output)};
}
