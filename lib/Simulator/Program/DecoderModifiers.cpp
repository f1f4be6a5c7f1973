//===- DecoderModifiers.cpp - Reads a statement's modifiers ---------------===//

#include "Program/Decoder.h"

#include "Program/Linker.h"

#include <algorithm>

using namespace rota;
using namespace rota::sim;

Decoder::Decoder(Linker &linker, const Statement &statement, size_t nameSize,
                 Instruction &instruction)
    : linker(linker), statement(statement), instruction(instruction) {
  std::string_view rest = statement.opcode;
  name = rest.substr(0, nameSize);
  for (rest.remove_prefix(nameSize); !rest.empty();) {
    size_t end = std::min(rest.find('.', 1), rest.size());
    modifiers.push_back(rest.substr(1, end - 1));
    rest.remove_prefix(end);
  }
}

Kernel &Decoder::getKernel() const { return linker.getKernel(); }

Action Decoder::fail(Pieces message) {
  if (!error)
    error = {statement.line, join(message)};
  return {};
}

Action Decoder::failAsUnknown() {
  return fail({"unknown instruction '", statement.opcode, "'"});
}

SyntaxError Decoder::finish() {
  // An unknown modifier also explains operands that made no sense.
  if (!modifiers.empty() && (!error || nextOperand > 0))
    return {
        statement.line,
        join({"unknown instruction '", statement.opcode, "': '.", modifiers[0],
              "' is not a modifier that the simulator knows here"})};
  if (countOperandsLeft() > 0)
    fail({"'", statement.opcode, "' takes ", nextOperand, " operands, not ",
          statement.operands.size()});
  return error;
}

void Decoder::ignoreRest() {
  modifiers.clear();
  nextOperand = statement.operands.size();
}

bool Decoder::has(std::string_view modifier) const {
  return std::ranges::find(modifiers, modifier) != modifiers.end();
}

bool Decoder::take(std::string_view modifier) {
  return !takeAny({modifier}).empty();
}

std::string_view Decoder::takeAny(Names names) {
  auto found = std::ranges::find_first_of(modifiers, names);
  if (found == modifiers.end())
    return {};
  std::string_view modifier = *found;
  modifiers.erase(found);
  return modifier;
}

std::string_view Decoder::takeOne(Names names) {
  std::string_view modifier = takeAny(names);
  if (!modifier.empty())
    return modifier;
  std::string choices;
  for (std::string_view choice : names)
    choices += join({choices.empty() ? "." : " or .", choice});
  fail({"unknown instruction '", statement.opcode, "': expected ", choices});
  modifiers.clear();
  return *names.begin();
}

std::string_view Decoder::takeNumbered(std::string_view prefix) {
  for (std::string_view modifier : modifiers)
    if (modifier.starts_with(prefix) &&
        modifier.find_first_of("0123456789") == prefix.size())
      return takeAny({modifier});
  return {};
}

const Type *Decoder::peekType() const {
  for (std::string_view modifier : modifiers)
    if (const Type *type = findType(modifier))
      return type;
  return nullptr;
}

const Type &Decoder::takeType() {
  const Type *type = peekType();
  if (!type) {
    fail({"unknown instruction '", statement.opcode, "': expected a type"});
    modifiers.clear();
    return kB32;
  }
  take(type->name);
  return *type;
}

const Type &Decoder::takeType(Names names) { return *findType(takeOne(names)); }

Space Decoder::takeSpace() {
  std::string_view space =
      takeAny({"global", "shared", "shared::cta", "shared::cluster", "local",
               "const", "param", "param::entry", "param::func"});
  if (space == "shared::cluster")
    return Space::ClusterShared;
  if (space.starts_with("shared"))
    return Space::Shared;
  if (space.starts_with("param"))
    return Space::Parameter;
  if (space == "global")
    return Space::Global;
  if (space == "local")
    return Space::Local;
  return space.empty() ? Space::Generic : Space::Constant;
}

unsigned Decoder::takeVectorSize() {
  std::string_view size = takeAny({"v2", "v4", "v8"});
  return size.empty() ? 1 : size[1] - '0';
}

std::optional<Rounding> Decoder::takeRounding(bool isIntegral) {
  std::string_view mode = isIntegral ? takeAny({"rni", "rzi", "rmi", "rpi"})
                                     : takeAny({"rn", "rz", "rm", "rp", "rna"});
  if (mode.empty())
    return std::nullopt;
  if (mode == "rna")
    return Rounding::NearestAway;
  return static_cast<Rounding>(std::string_view("nzmp").find(mode[1]));
}

std::string_view Decoder::takeScope() {
  return takeAny({"cta", "cluster", "gpu", "sys"});
}

bool Decoder::takeCacheHints() {
  takeAny({"L1::evict_normal", "L1::evict_unchanged", "L1::evict_first",
           "L1::evict_last", "L1::no_allocate"});
  takeAny({"L2::evict_normal", "L2::evict_first", "L2::evict_last"});
  takeAny({"L2::64B", "L2::128B", "L2::256B"});
  return take("L2::cache_hint");
}

void Decoder::convergeOn(Reg members) {
  instruction.convergence = Convergence::Members;
  instruction.members = members;
}

void Decoder::takeSyncAligned() {
  takeOne({"sync"});
  takeOne({"aligned"});
  instruction.convergence = Convergence::WholeWarp;
}

void Decoder::requireTarget(unsigned version) {
  unsigned target = linker.getModule().getSyntax().target;
  if (target < version)
    fail({"'", statement.opcode, "' needs sm_", version,
          ", but the .target is sm_", target});
}

void Decoder::requireHopper() {
  const ModuleSyntax &syntax = linker.getModule().getSyntax();
  if (syntax.target != 90 || syntax.targetSuffix != 'a')
    fail({"'", statement.opcode, "' needs the .target sm_90a"});
}
