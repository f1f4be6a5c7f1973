//===- PtxFuzzer.cpp - Parses, links and decodes bytes as PTX -------------===//

#include "Fuzzer.h"

#include "Program/Module.h"

#include <algorithm>

using namespace rota::sim;

int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  static const Chip chip = *findChip("sm_90a");
  // A module may rightly fill the device, so the device is small.
  GlobalMemory memory(/*capacity=*/1 << 16);
  std::string text(data, size);
  Module module("kernel.ptx", text, chip, memory);
  if (SyntaxError error = module.load()) {
    require(!error.message.empty() &&
                error.line <= std::ranges::count(text, '\n') + 1,
            "an error has a reason and a line of the text");
    return 0;
  }
  for (const Kernel &kernel : module.getKernels()) {
    require(!kernel.code.empty(), "a kernel has code");
    for (const Instruction &instruction : kernel.code) {
      require(bool(instruction.action), "an accepted instruction can run");
      for (Reg reg : instruction.operands)
        require(reg < kernel.initialRegisters.size(), "operands are registers");
      for (uint32_t target : instruction.targets)
        require(target < kernel.code.size(), "branches stay in the kernel");
    }
  }
  return 0;
}
