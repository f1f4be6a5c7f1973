//===- Linker.h - Gives a kernel's names their places -----------*- C++ -*-===//

#ifndef ROTA_LIB_SIMULATOR_PROGRAM_LINKER_H
#define ROTA_LIB_SIMULATOR_PROGRAM_LINKER_H

#include "Program/Module.h"

#include <set>

namespace rota::sim {

/// What a name stands for, where it is used.
struct Symbol {
  const Variable *variable = nullptr;
  /// Which register of a range, times `kMaxComponents`, plus which component.
  uint64_t index = 0;
  const Function *function = nullptr;

  static constexpr unsigned kMaxComponents = 4;
};

/// A variable's address in its own state space: a register plus an offset.
struct Location {
  Reg base;
  uint64_t offset;
};

/// Builds one kernel: finds the functions that it reaches, lays out their
/// memory and registers, and has each statement decoded.
class Linker {
public:
  Linker(const Module &module, const Function &entry, Kernel &kernel);

  SyntaxError link();

  const Module &getModule() const { return module; }
  Kernel &getKernel() { return kernel; }
  /// The routine being decoded.
  const Routine &getRoutine() const { return *routine; }

  Symbol lookUp(const Function &function, unsigned scope,
                std::string_view name) const;
  std::optional<uint32_t> findLabel(unsigned scope,
                                    std::string_view name) const;
  const std::vector<std::string_view> *
  findBranchTargets(unsigned scope, std::string_view name) const;

  Reg getRegister(const Symbol &symbol);
  Reg getConstant(uint64_t value);
  /// `kNoReg` if there is none of that name.
  Reg getSpecialRegister(std::string_view name);
  Reg addRegister();
  /// The condition code of `add.cc` and its kin.
  Reg getCarryRegister() const { return carry; }
  /// Empty for a variable that is declared but not defined.
  std::optional<Location> locate(const Variable &variable);

private:
  void reach(const Function &function);
  void reachNames(const Function &function, unsigned scope,
                  const Operand &operand);
  void layOutFrame(Routine &added);
  SyntaxError layOutKernelMemory();

  const Module &module;
  Kernel &kernel;
  Routine *routine = nullptr;
  Reg carry;

  std::vector<const Function *> functions;
  /// In the order of first use.
  std::vector<const Variable *> sharedVariables;
  /// The members of both lists.
  std::set<const void *> reached;
  std::map<const Variable *, Location> locations;
  std::map<std::pair<const Variable *, uint64_t>, Reg> registers;
  std::map<uint64_t, Reg> constants;
  std::map<std::string_view, Reg> specialRegisters;
};

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_PROGRAM_LINKER_H
