//===- Module.cpp - A loaded PTX module -----------------------------------===//

#include "Program/Module.h"

#include "Memory/AddressMap.h"
#include "Program/Linker.h"

#include <cstring>

using namespace rota;
using namespace rota::sim;

SyntaxError Module::checkTarget() const {
  // Plain PTX runs on later chips too; a suffix ties it to one chip or family.
  bool fits = syntax.target <= chip.version;
  if (syntax.targetSuffix == 'a')
    fits = syntax.target == chip.version;
  else if (syntax.targetSuffix == 'f')
    fits &= syntax.target / 10 == chip.version / 10;
  if (fits)
    return {};
  return {syntax.targetLine, join({"PTX for sm_", syntax.target,
                                   std::string_view(&syntax.targetSuffix,
                                                    syntax.targetSuffix != 0),
                                   " cannot run on sm_", chip.version})};
}

Allocation *Module::findAllocation(const Variable &variable) const {
  auto found = allocations.find(&variable);
  return found == allocations.end() ? nullptr : found->second;
}

uint64_t Module::getAddress(const Function &function) const {
  return kCodeWindow + (function.name.data() - text.data());
}

SyntaxError Module::initialize(const Variable &variable, char *bytes) const {
  std::memset(bytes, 0, variable.getBytes());
  for (const InitialValue &initial : variable.initializer) {
    const Operand &operand = initial.value;
    uint64_t bits = operand.value;
    auto function = syntax.functions.find(operand.name);
    auto other = syntax.variables.find(operand.name);
    if (operand.kind != Operand::Name)
      bits = operand.getBits(*variable.type);
    else if (function != syntax.functions.end())
      bits += getAddress(function->second);
    else if (other != syntax.variables.end() && findAllocation(other->second))
      bits += findAllocation(other->second)->address;
    else
      return {variable.line,
              join({"'", operand.name, "' has no global address"})};
    bits >>= 8 * initial.byte.value_or(0);
    size_t size = variable.type->getBytes();
    std::memcpy(bytes + initial.index * size, &bits,
                std::min(size, sizeof bits));
  }
  return {};
}

SyntaxError Module::allocateVariables() {
  std::vector<const Variable *> variables;
  variables.reserve(syntax.variables.size());
  for (const auto &[name, variable] : syntax.variables)
    variables.push_back(&variable);
  for (const auto &[name, function] : syntax.functions)
    for (const Variable &variable : function.variables)
      variables.push_back(&variable);

  for (const Variable *variable : variables) {
    bool isConstant = variable->space == Space::Constant;
    if (variable->isExternal ||
        (!isConstant && variable->space != Space::Global))
      continue;
    constantBytes += isConstant ? variable->getBytes() : 0;
    if (constantBytes > kMaxConstantBytes)
      return {variable->line,
              join({"the constants take ", constantBytes,
                    " bytes; the limit is ", kMaxConstantBytes})};
    Allocation *allocation =
        memory.allocate(variable->getBytes(), this, variable->alignment);
    if (!allocation)
      return {variable->line,
              join({"no memory is left for '", variable->name, "'"})};
    allocation->variable = variable->name;
    allocation->isConstant = isConstant;
    allocation->unwritten = {};
    allocations[variable] = allocation;
  }
  for (auto [variable, allocation] : allocations)
    if (SyntaxError error = initialize(*variable, allocation->bytes.get()))
      return error;
  return {};
}

SyntaxError Module::load() {
  if (SyntaxError error = parseModule(text, syntax))
    return error;
  if (SyntaxError error = checkTarget())
    return error;
  if (SyntaxError error = allocateVariables())
    return error;
  for (const auto &[name, function] : syntax.functions)
    if (function.isEntry && function.isDefined)
      if (SyntaxError error =
              Linker(*this, function, kernels.emplace_back()).link())
        return error;
  return {};
}

const std::string *Module::findFile(const SourcePosition &position) const {
  auto found = syntax.files.find(position.file);
  return position.line == 0 || found == syntax.files.end() ? nullptr
                                                           : &found->second;
}

/// The statement on one short line.
static std::string abbreviate(std::string_view text) {
  constexpr size_t kMaxSize = 120;
  std::string line;
  for (char c : text) {
    if (line.size() == kMaxSize)
      return line + "...";
    if (c > ' ')
      line += c;
    else if (!line.ends_with(' '))
      line += ' ';
  }
  return line;
}

std::string Module::describe(const Statement &statement,
                             std::string_view severity,
                             std::string_view message) const {
  std::string ptxPlace = join({name, ":", statement.line});
  std::string place = ptxPlace;
  const SourcePosition &position = statement.position;
  if (const std::string *file = findFile(position))
    place = join({*file, ":", position.line, ":", position.column});
  return join({place, ": ", severity, ": ", message, "\n", ptxPlace,
               ": note: ", abbreviate(statement.text), "\n"});
}

Report Module::makeReport(const Statement &statement, bool isError, Fault fault,
                          std::string_view message) const {
  const char *kind = sim::getName(fault);
  Report report{isError, kind,
                describe(statement, isError ? "error" : "warning",
                         join({message, " [", kind, "]"})),
                statement.line};
  if (const std::string *file = findFile(statement.position)) {
    report.sourceFile = *file;
    report.sourceLine = statement.position.line;
    report.sourceColumn = statement.position.column;
  }
  return report;
}
