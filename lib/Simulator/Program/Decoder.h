//===- Decoder.h - Reads one statement's modifiers and operands -*- C++ -*-===//

#ifndef ROTA_LIB_SIMULATOR_PROGRAM_DECODER_H
#define ROTA_LIB_SIMULATOR_PROGRAM_DECODER_H

#include "Program/Kernel.h"

namespace rota::sim {

class Linker;

/// A memory operand.
struct Address {
  Reg base = 0;
  uint64_t offset = 0;
  /// Sums wrap at the width of the base register, or of the state space.
  uint64_t mask = ~uint64_t{0};
  Space space = Space::Generic;
};

/// A predicate operand, which may be written `!p`.
struct Condition {
  Reg reg = 0;
  bool isNegated = false;
};

/// An instruction family takes the modifiers that it knows, in any order, and
/// then the operands from left to right. What is left over is an error, so no
/// modifier is ever ignored by accident.
///
/// The first error sticks. Later calls return harmless values, and the action
/// that is built from them never runs.
class Decoder {
public:
  using Names = std::initializer_list<std::string_view>;

  /// The opcode's first `nameSize` characters are not modifiers.
  Decoder(Linker &linker, const Statement &statement, size_t nameSize,
          Instruction &instruction);

  std::string_view getName() const { return name; }

  Kernel &getKernel() const;

  bool has(std::string_view modifier) const;
  bool take(std::string_view modifier);
  /// The first modifier that is one of `names`; empty if none is.
  std::string_view takeAny(Names names);
  /// Likewise, but one must be there.
  std::string_view takeOne(Names names);
  /// The first modifier that starts with `prefix` and then a digit.
  std::string_view takeNumbered(std::string_view prefix);
  /// The first type that is left.
  const Type &takeType();
  /// Likewise, but it must be one of `names`.
  const Type &takeType(Names names);
  const Type *peekType() const;
  Space takeSpace();
  /// 1 if there is no `.v2`, `.v4` or `.v8`.
  unsigned takeVectorSize();
  /// `.rn` and its kin, or with `isIntegral` `.rni` and its kin.
  std::optional<Rounding> takeRounding(bool isIntegral = false);
  /// Takes `.cta`, `.gpu` and so on.
  std::string_view takeScope();
  /// Takes what only tunes caches. Returns whether a policy operand follows.
  bool takeCacheHints();

  const Operand *peek() const;
  size_t countOperandsLeft() const;
  const Operand &next();

  Reg result();
  /// `d` or `d|p`. Without a `p`, the second is a scratch register.
  std::pair<Reg, Reg> resultPair();
  /// `{a, b}`. With a count of 1 the braces are optional.
  std::vector<Reg> results(unsigned count);
  Reg input(const Type &type);
  std::vector<Reg> inputs(const Type &type, unsigned count);
  Condition condition();
  uint64_t immediate();
  Address address(Space space);
  /// A register or literal, or the address of a variable or function.
  Address value(const Type &type);
  uint32_t label();

  /// For operands within operands.
  bool isPredicate(const Operand &operand) const;
  Reg toResult(const Operand &operand);
  Reg toInput(const Operand &operand, const Type &type);
  std::vector<Reg> toInputs(const Operand &operand, const Type &type,
                            unsigned count);
  Condition toCondition(const Operand &operand);
  Address toAddress(const Operand &operand, Space space);
  uint32_t toLabel(std::string_view label);
  /// Counts as an input.
  Reg constant(uint64_t value);
  /// For a hint: accepts whatever modifiers and operands are left.
  void ignoreRest();

  /// The instruction waits for the lanes that `members` names.
  void convergeOn(Reg members);
  /// Takes `.sync.aligned`, which all 32 lanes must execute together.
  void takeSyncAligned();
  void requireTarget(unsigned version);
  /// For what only sm_90a has.
  void requireHopper();

  /// These return an empty action, for the family to return in turn.
  Action fail(Pieces message);
  Action failAsUnknown();
  /// Checks that nothing is left over.
  SyntaxError finish();

  Linker &linker;
  const Statement &statement;
  Instruction &instruction;

private:
  std::vector<Reg> toRegisters(const Operand &operand, const Type *inputType,
                               unsigned count);
  Address toValue(const Operand &operand, const Type &type);

  std::string_view name;
  std::vector<std::string_view> modifiers;
  size_t nextOperand = 0;
  SyntaxError error;
};

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_PROGRAM_DECODER_H
