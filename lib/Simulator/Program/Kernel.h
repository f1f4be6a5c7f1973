//===- Kernel.h - A kernel, decoded and ready to run ------------*- C++ -*-===//
//
// A kernel holds its entry and every function that the entry can reach. All of
// their operands, literals and special registers included, are registers of
// one file, so that no instruction asks what kind of operand it has.
//
//===----------------------------------------------------------------------===//

#ifndef ROTA_LIB_SIMULATOR_PROGRAM_KERNEL_H
#define ROTA_LIB_SIMULATOR_PROGRAM_KERNEL_H

#include "PTX/Syntax.h"

#include <functional>

namespace rota::sim {

class Module;
class Warp;

/// An index into a warp's registers.
using Reg = uint32_t;
constexpr Reg kNoReg = ~Reg{0};

/// Carries out an instruction for those lanes whose guard holds.
using Action = std::function<void(Warp &, LaneMask)>;

/// Which lanes must have arrived before an instruction runs.
enum class Convergence : uint8_t {
  None,
  /// Those that a mask names, at instructions with the same opcode.
  Members,
  /// All that have not exited, at this very instruction.
  Aligned,
  /// Likewise, and none may have exited.
  WholeWarp,
};

/// How an instruction stands to registers that a `wgmma` is still writing.
enum class RegisterUse : uint8_t {
  Ordinary,
  /// A move, which the assembler will coalesce: its result is in flight too.
  Copy,
  /// The `wgmma` itself.
  Accumulate,
};

struct Instruction {
  Action action;
  Reg guard = kNoReg;
  bool isGuardNegated = false;
  Convergence convergence = Convergence::None;
  RegisterUse registerUse = RegisterUse::Ordinary;
  Reg members = kNoReg;
  /// In the order of decoding: first `resultCount` results, then the inputs.
  std::vector<Reg> operands;
  unsigned resultCount = 0;
  /// Where control can go next within the function, beside falling through.
  std::vector<uint32_t> targets;
  bool fallsThrough = true;
  const Statement *statement = nullptr;
};

/// A function as part of one kernel.
struct Routine {
  const Function *function = nullptr;
  uint64_t address = 0;
  uint32_t firstPc = 0;
  /// Holds the local address of its frame: its `.local` and `.param` variables.
  Reg framePointer = kNoReg;
  uint64_t frameBytes = 0, frameAlignment = 16;
  /// What a recursive call must save.
  std::vector<Reg> registers;

  /// An argument or a result: a register, or else bytes of the frame.
  struct Slot {
    Reg reg = kNoReg;
    uint64_t offset = 0, size = 0;
  };
  std::vector<Slot> parameters, results;
};

/// A special register, such as `%tid.x`.
struct SpecialRegister {
  Reg reg;
  uint64_t (*read)(const Warp &, unsigned lane, unsigned axis);
  unsigned axis;
};

struct Kernel {
  const Module *module = nullptr;
  const Function *function = nullptr;
  std::vector<Instruction> code;
  /// The entry comes last, so that lanes in a call have the lower addresses and
  /// are run first, while the others wait for them.
  std::deque<Routine> routines;

  /// A literal's value, or poison.
  std::vector<uint64_t> initialRegisters;
  std::vector<SpecialRegister> specialRegisters;

  std::vector<Routine::Slot> parameters;
  uint64_t parameterBytes = 0;
  uint64_t staticSharedBytes = 0;
  /// From the start of static shared memory.
  uint64_t dynamicSharedOffset = 0;
  bool usesAsyncProxy = false, usesWgmma = false;

  const Routine &getEntry() const { return routines.back(); }
};

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_PROGRAM_KERNEL_H
