//===- DecoderOperands.cpp - Reads a statement's operands -----------------===//

#include "Program/Decoder.h"

#include "Memory/AddressMap.h"
#include "Program/Linker.h"

using namespace rota;
using namespace rota::sim;

static Symbol lookUp(const Decoder &decoder, const Operand &operand) {
  if (operand.kind != Operand::Name)
    return {};
  return decoder.linker.lookUp(*decoder.linker.getRoutine().function,
                               decoder.statement.scope, operand.name);
}

static bool isRegister(const Symbol &symbol) {
  return symbol.variable && symbol.variable->space == Space::Register;
}

size_t Decoder::countOperandsLeft() const {
  return statement.operands.size() - nextOperand;
}

const Operand *Decoder::peek() const {
  return countOperandsLeft() > 0 ? &statement.operands[nextOperand] : nullptr;
}

const Operand &Decoder::next() {
  static const Operand missing;
  if (countOperandsLeft() > 0)
    return statement.operands[nextOperand++];
  fail({"'", statement.opcode, "' needs more than ", nextOperand, " operands"});
  return missing;
}

bool Decoder::isPredicate(const Operand &operand) const {
  Symbol symbol = lookUp(*this, operand);
  return isRegister(symbol) && symbol.variable->type->kind == Type::Predicate;
}

Reg Decoder::toResult(const Operand &operand) {
  Symbol symbol = lookUp(*this, operand);
  Reg reg = 0;
  if (operand.name == "_")
    reg = linker.addRegister();
  else if (isRegister(symbol) && !operand.isNegated && operand.value == 0)
    reg = linker.getRegister(symbol);
  else if (operand.kind == Operand::Name && !symbol.variable)
    fail({"'", operand.name, "' is not declared"});
  else
    fail({"the result of '", statement.opcode, "' must be a register"});
  instruction.operands.push_back(reg);
  ++instruction.resultCount;
  return reg;
}

Reg Decoder::constant(uint64_t value) {
  return instruction.operands.emplace_back(linker.getConstant(value));
}

Address Decoder::toValue(const Operand &operand, const Type &type) {
  if (operand.kind == Operand::List && operand.elements.size() == 1)
    return toValue(operand.elements[0], type);
  if (operand.kind >= Operand::Vector) {
    fail({"'", statement.opcode, "' takes a register or a number here"});
    return {};
  }
  if (operand.kind != Operand::Name)
    return {constant(operand.getBits(type))};

  Symbol symbol = lookUp(*this, operand);
  if (symbol.function)
    return {constant(linker.getModule().getAddress(*symbol.function))};
  if (isRegister(symbol)) {
    const Type &declared = *symbol.variable->type;
    if ((declared.kind == Type::Predicate) != (type.kind == Type::Predicate) ||
        declared.getTotalBits() < type.getTotalBits())
      fail({"'", operand.name, "' is a .", declared.name, " register, but '",
            statement.opcode, "' needs a .", type.name});
    return {instruction.operands.emplace_back(linker.getRegister(symbol)),
            operand.value, getLowMask(declared.getTotalBits())};
  }
  if (symbol.variable) {
    if (std::optional<Location> location = linker.locate(*symbol.variable))
      return {instruction.operands.emplace_back(location->base),
              location->offset + operand.value, ~uint64_t{0},
              symbol.variable->space};
    fail({"'", operand.name, "' is declared, but not defined"});
    return {};
  }
  if (Reg reg = linker.getSpecialRegister(operand.name); reg != kNoReg)
    return {instruction.operands.emplace_back(reg)};
  fail({"'", operand.name, "' is not declared"});
  return {};
}

Address Decoder::value(const Type &type) { return toValue(next(), type); }

Reg Decoder::toInput(const Operand &operand, const Type &type) {
  Address value = toValue(operand, type);
  if (operand.isNegated)
    fail({"'", statement.opcode, "' cannot negate '", operand.name, "'"});
  if (value.offset == 0)
    return value.base;
  if (value.base != linker.getConstant(0))
    fail({"'", statement.opcode, "' cannot add an offset to '", operand.name,
          "'"});
  return instruction.operands.back() = linker.getConstant(value.offset);
}

std::vector<Reg> Decoder::toRegisters(const Operand &operand,
                                      const Type *inputType, unsigned count) {
  std::vector<Reg> registers;
  auto add = [&](const Operand &element) {
    registers.push_back(inputType ? toInput(element, *inputType)
                                  : toResult(element));
  };
  Symbol symbol = lookUp(*this, operand);
  if (operand.kind == Operand::Vector) {
    for (const Operand &element : operand.elements)
      add(element);
  } else if (count > 1 && isRegister(symbol) &&
             (symbol.variable->vectorSize == count ||
              symbol.variable->type->bits == 128)) {
    // A vector register, or the halves of a .b128.
    for (unsigned i = 0; i < count; ++i, ++symbol.index)
      registers.push_back(
          instruction.operands.emplace_back(linker.getRegister(symbol)));
    instruction.resultCount += inputType ? 0 : count;
  } else {
    add(operand);
  }
  if (registers.size() != count)
    fail({"'", statement.opcode, "' takes ", count,
          " values in this operand, not ", registers.size()});
  registers.resize(count);
  return registers;
}

Reg Decoder::result() { return results(1)[0]; }

std::pair<Reg, Reg> Decoder::resultPair() {
  const Operand &operand = next();
  if (operand.kind == Operand::Pair)
    return {toResult(operand.elements[0]), toResult(operand.elements[1])};
  Operand scratch;
  scratch.name = "_";
  return {toResult(operand), toResult(scratch)};
}

std::vector<Reg> Decoder::results(unsigned count) {
  return toRegisters(next(), nullptr, count);
}

Reg Decoder::input(const Type &type) { return inputs(type, 1)[0]; }

std::vector<Reg> Decoder::inputs(const Type &type, unsigned count) {
  return toInputs(next(), type, count);
}

std::vector<Reg> Decoder::toInputs(const Operand &operand, const Type &type,
                                   unsigned count) {
  return toRegisters(operand, &type, count);
}

Condition Decoder::condition() { return toCondition(next()); }

Condition Decoder::toCondition(const Operand &operand) {
  return {toValue(operand, kPred).base, operand.isNegated};
}

uint64_t Decoder::immediate() {
  const Operand &operand = next();
  if (operand.kind != Operand::Integer)
    fail({"'", statement.opcode, "' takes an integer literal here"});
  return operand.value;
}

Address Decoder::toAddress(const Operand &operand, Space space) {
  Address address = toValue(operand, kB16);
  // A variable's name is a generic address too.
  if (space == Space::Generic)
    address.offset += getWindow(address.space);
  if (getWindow(space) == kSharedWindow)
    address.mask = UINT32_MAX;
  // A function's parameters are in its frame.
  if (space == Space::Parameter &&
      address.base == linker.getRoutine().framePointer)
    space = Space::Local;
  address.space = space;
  return address;
}

Address Decoder::address(Space space) {
  const Operand &operand = next();
  if (operand.kind == Operand::Brackets && operand.elements.size() == 1)
    return toAddress(operand.elements[0], space);
  fail({"'", statement.opcode, "' takes an address in brackets here"});
  return {};
}

uint32_t Decoder::toLabel(std::string_view label) {
  std::optional<uint32_t> pc = linker.findLabel(statement.scope, label);
  if (!pc)
    fail({"the label '", label, "' is not defined"});
  return instruction.targets.emplace_back(pc.value_or(0));
}

uint32_t Decoder::label() { return toLabel(next().name); }
