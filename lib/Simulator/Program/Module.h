//===- Module.h - A loaded PTX module ---------------------------*- C++ -*-===//

#ifndef ROTA_LIB_SIMULATOR_PROGRAM_MODULE_H
#define ROTA_LIB_SIMULATOR_PROGRAM_MODULE_H

#include "Memory/GlobalMemory.h"
#include "Program/Kernel.h"
#include "Support/Chip.h"
#include "Support/Report.h"

namespace rota::sim {

class Module {
public:
  /// `name` is what reports call the PTX.
  Module(std::string name, std::string text, const Chip &chip,
         GlobalMemory &memory)
      : name(std::move(name)), text(std::move(text)), chip(chip),
        memory(memory) {}
  Module(const Module &) = delete;
  ~Module() { memory.freeAllOf(this); }

  /// Parses the text, allocates its variables and decodes its kernels.
  SyntaxError load();

  const std::string &getName() const { return name; }
  const Chip &getChip() const { return chip; }
  const ModuleSyntax &getSyntax() const { return syntax; }
  const std::deque<Kernel> &getKernels() const { return kernels; }

  uint64_t getConstantBytes() const { return constantBytes; }

  /// The memory of a `.global` or `.const` variable, or null.
  Allocation *findAllocation(const Variable &variable) const;
  uint64_t getAddress(const Function &function) const;

  /// Formats a message about `statement` as a compiler would.
  std::string describe(const Statement &statement, std::string_view severity,
                       std::string_view message) const;
  Report makeReport(const Statement &statement, bool isError, Fault fault,
                    std::string_view message) const;

private:
  SyntaxError checkTarget() const;
  SyntaxError allocateVariables();
  SyntaxError initialize(const Variable &variable, char *bytes) const;
  const std::string *findFile(const SourcePosition &position) const;

  std::string name, text;
  Chip chip;
  GlobalMemory &memory;
  ModuleSyntax syntax;
  std::map<const Variable *, Allocation *> allocations;
  uint64_t constantBytes = 0;
  std::deque<Kernel> kernels;
};

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_PROGRAM_MODULE_H
