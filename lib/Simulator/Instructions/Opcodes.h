//===- Opcodes.h - The instruction families ---------------------*- C++ -*-===//

#ifndef ROTA_LIB_SIMULATOR_INSTRUCTIONS_OPCODES_H
#define ROTA_LIB_SIMULATOR_INSTRUCTIONS_OPCODES_H

#include "Program/Decoder.h"

#include <span>

namespace rota::sim {

struct Opcode {
  /// It matches an opcode that starts with it, up to a dot. The longest wins.
  std::string_view name;
  Action (*decode)(Decoder &);
};

using Family = std::span<const Opcode>;

Family getAsyncCopyOpcodes();
Family getAtomicOpcodes();
Family getBarrierOpcodes();
Family getBitOpcodes();
Family getBulkCopyOpcodes();
Family getCompareOpcodes();
Family getControlOpcodes();
Family getConvertOpcodes();
Family getFloatOpcodes();
Family getIntegerOpcodes();
Family getLoadStoreOpcodes();
Family getMatrixMoveOpcodes();
Family getMBarrierOpcodes();
Family getMmaOpcodes();
Family getMoveOpcodes();
Family getTensorMapOpcodes();
Family getWarpOpcodes();
Family getWgmmaOpcodes();
Family getWmmaOpcodes();

SyntaxError decodeStatement(Linker &linker, const Statement &statement,
                            Instruction &instruction);

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_INSTRUCTIONS_OPCODES_H
