//===- Opcodes.cpp - The instruction families -----------------------------===//

#include "Instructions/Opcodes.h"

#include <unordered_map>

using namespace rota;
using namespace rota::sim;

namespace {
/// `add` and a few others are in two families, and their type decides.
struct Decoders {
  const Opcode *general = nullptr, *forFloats = nullptr;
};
} // namespace

static std::unordered_map<std::string_view, Decoders> collectOpcodes() {
  std::unordered_map<std::string_view, Decoders> table;
  for (Family family :
       {getAtomicOpcodes(), getBarrierOpcodes(), getBitOpcodes(),
        getCompareOpcodes(), getControlOpcodes(), getConvertOpcodes(),
        getIntegerOpcodes(), getLoadStoreOpcodes(), getMoveOpcodes(),
        getWarpOpcodes(), getAsyncCopyOpcodes(), getBulkCopyOpcodes(),
        getMatrixMoveOpcodes(), getMBarrierOpcodes(), getMmaOpcodes(),
        getTensorMapOpcodes(), getWgmmaOpcodes(), getWmmaOpcodes()})
    for (const Opcode &opcode : family)
      table[opcode.name].general = &opcode;
  for (const Opcode &opcode : getFloatOpcodes())
    table[opcode.name].forFloats = &opcode;
  return table;
}

SyntaxError sim::decodeStatement(Linker &linker, const Statement &statement,
                                 Instruction &instruction) {
  static const auto table = collectOpcodes();
  // No name is this long, and each modifier that is dropped costs a look-up.
  constexpr size_t kMaxNameSize = 128;
  auto name = std::string_view(statement.opcode).substr(0, kMaxNameSize);
  while (!table.contains(name)) {
    size_t dot = name.rfind('.');
    if (dot == name.npos)
      return {statement.line,
              join({"unknown instruction '", statement.opcode, "'"})};
    name = name.substr(0, dot);
  }

  Decoder decoder(linker, statement, name.size(), instruction);
  auto [general, forFloats] = table.at(name);
  const Type *type = decoder.peekType();
  bool isFloat = forFloats && (!general || (type && type->isFloat()));
  instruction.statement = &statement;
  instruction.action = (isFloat ? forFloats : general)->decode(decoder);
  if (statement.guard) {
    Condition guard = decoder.toCondition(*statement.guard);
    instruction.guard = guard.reg;
    instruction.isGuardNegated = guard.isNegated;
  }
  return decoder.finish();
}
