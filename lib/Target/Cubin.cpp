//===- Cubin.cpp - From the NVVM dialect to a cubin -----------------------===//

#include "rota/Target/Cubin.h"

#include "Ptx.h"
#include "Subprocess.h"
#include "rota/Target/Chips.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace rota;

/// The newest version that LLVM 22 writes.
static constexpr int64_t kNewestPtx = 90;

static std::string formatVersion(int64_t version) {
  return llvm::formatv("{0}.{1}", version / 10, version % 10);
}

/// Takes the newest version, since some instructions came later than the chip
/// that first ran them.
static llvm::Expected<int64_t> choosePtxVersion(const Chip &chip,
                                                const Toolkit &toolkit) {
  int64_t version = std::min(toolkit.ptxVersions.back(), kNewestPtx);
  if (version >= chip.leastPtx)
    return version;
  return llvm::createStringError(
      chip.name + " needs PTX " + formatVersion(chip.leastPtx) + ", and " +
      toolkit.ptxas + " reads only up to " + formatVersion(version) +
      "; install a newer CUDA Toolkit");
}

/// Returns what the one group of `pattern` matches in `line`, or nothing.
static StringRef capture(StringRef pattern, StringRef line) {
  SmallVector<StringRef> groups;
  return llvm::Regex(pattern).match(line, &groups) ? groups[1] : "";
}

static int64_t captureNumber(StringRef pattern, StringRef line) {
  int64_t number = 0;
  return llvm::to_integer(capture(pattern, line), number, 10) ? number : 0;
}

/// Reads the log of `ptxas -v`. The figures of a kernel, and of the functions
/// that it calls, follow the line that names it.
static void readLog(StringRef log, Cubin &cubin) {
  KernelResources *kernel = nullptr;
  for (StringRef line : llvm::split(log, '\n')) {
    StringRef name = capture("Compiling entry function '([^']+)'", line);
    if (!name.empty()) {
      kernel = &cubin.kernels[name];
    } else if (llvm::Regex(R"(warning +:|\(C[0-9]+\))").match(line)) {
      cubin.warnings.push_back(line.trim().str());
    } else if (kernel) {
      kernel->registers += captureNumber("Used ([0-9]+) registers", line);
      kernel->spillBytes += captureNumber("([0-9]+) bytes spill stores", line);
      kernel->staticSharedBytes += captureNumber("([0-9]+) bytes smem", line);
    }
  }
}

/// Returns the errors in `log`, each with the line of `ptx` that it is about.
static std::string quoteErrors(StringRef log, StringRef ptx) {
  SmallVector<StringRef> source;
  ptx.split(source, '\n');
  std::string text;
  for (StringRef line : llvm::split(log.trim(), '\n')) {
    if (line.starts_with("ptxas info") || line.contains("bytes stack frame"))
      continue;
    text += ("\n" + line).str();
    size_t number = captureNumber(", line ([0-9]+);", line);
    if (number >= 1 && number <= source.size())
      text += ("\n    " + source[number - 1].trim()).str();
  }
  return text;
}

llvm::Expected<Cubin> rota::buildCubin(Operation *module, StringRef chip) {
  llvm::Expected<SmallVector<Chip>> chips = parseChips(chip);
  if (!chips)
    return chips.takeError();
  llvm::Expected<const Toolkit &> toolkit = findToolkit();
  if (!toolkit)
    return toolkit.takeError();

  Cubin cubin;
  if (llvm::Error error =
          choosePtxVersion(chips->front(), *toolkit).moveInto(cubin.ptxVersion))
    return error;
  if (llvm::Error error = generatePtx(module, chip, cubin.ptxVersion, *toolkit)
                              .moveInto(cubin.ptx))
    return error;

  llvm::Expected<ToolRun> run =
      runTool(toolkit->ptxas, {"-arch", chip, "-v", "-lineinfo"},
              ToolInput{"kernels.ptx", cubin.ptx});
  if (!run)
    return run.takeError();
  if (!run->hasSucceeded)
    return llvm::createStringError("ptxas rejects the code for " + chip + ":" +
                                   quoteErrors(run->log, cubin.ptx));
  cubin.bytes = std::move(run->output);
  readLog(run->log, cubin);
  return cubin;
}
