//===- Linker.cpp - Gives a kernel's names their places -------------------===//

#include "Program/Linker.h"

#include "Instructions/Opcodes.h"
#include "Memory/AddressMap.h"
#include "Program/SpecialRegisters.h"

#include <algorithm>
#include <charconv>
#include <utility>

using namespace rota;
using namespace rota::sim;

Linker::Linker(const Module &module, const Function &entry, Kernel &kernel)
    : module(module), kernel(kernel), carry(addRegister()), functions{&entry} {
  kernel.module = &module;
  kernel.function = &entry;
}

/// Finds `name` itself, or a range that it is a member of.
static Symbol findInScope(const Scope &scope, std::string_view name) {
  constexpr size_t kMaxIndexDigits = 10;
  size_t firstDigit =
      std::max(name.find_last_not_of("0123456789") + 1,
               name.size() - std::min(name.size(), kMaxIndexDigits));
  for (size_t split = name.size(); split >= firstDigit && split > 0; --split) {
    bool isWhole = split == name.size();
    uint64_t index = isWhole ? 0 : UINT64_MAX;
    std::from_chars(name.data() + split, name.data() + name.size(), index);
    auto [first, last] = scope.variables.equal_range(name.substr(0, split));
    for (; first != last; ++first)
      if (isWhole ? first->second->rangeSize == 0
                  : index < first->second->rangeSize)
        return {first->second, index * Symbol::kMaxComponents};
  }
  return {};
}

Symbol Linker::lookUp(const Function &function, unsigned scope,
                      std::string_view name) const {
  // A component, as in `v.x`, has none of its own.
  if (name.size() > 2 && name.find('.') == name.size() - 2) {
    Symbol symbol = lookUp(function, scope, name.substr(0, name.size() - 2));
    size_t component = std::string_view("xyzwrgba").find(name.back());
    if (!symbol.variable || component == name.npos ||
        component % Symbol::kMaxComponents >= symbol.variable->vectorSize)
      return {};
    symbol.index += component % Symbol::kMaxComponents;
    return symbol;
  }
  for (;; scope = function.scopes[scope].parent) {
    if (Symbol symbol = findInScope(function.scopes[scope], name);
        symbol.variable)
      return symbol;
    if (scope == 0)
      break;
  }
  const ModuleSyntax &syntax = module.getSyntax();
  if (auto found = syntax.variables.find(name); found != syntax.variables.end())
    return {&found->second};
  if (auto found = syntax.functions.find(name); found != syntax.functions.end())
    return {nullptr, 0, &found->second};
  return {};
}

/// Looks `name` up in the `table` of `scope`, then of those around it.
template <typename T>
static const T *findOutwards(const Function &function, unsigned scope,
                             std::map<std::string_view, T> Scope::*table,
                             std::string_view name) {
  for (;; scope = function.scopes[scope].parent) {
    const auto &entries = function.scopes[scope].*table;
    if (auto found = entries.find(name); found != entries.end())
      return &found->second;
    if (scope == 0)
      return nullptr;
  }
}

std::optional<uint32_t> Linker::findLabel(unsigned scope,
                                          std::string_view name) const {
  const unsigned *index =
      findOutwards(*routine->function, scope, &Scope::labels, name);
  return index ? std::optional(routine->firstPc + *index) : std::nullopt;
}

const std::vector<std::string_view> *
Linker::findBranchTargets(unsigned scope, std::string_view name) const {
  return findOutwards(*routine->function, scope, &Scope::branchTargets, name);
}

Reg Linker::addRegister() {
  kernel.initialRegisters.push_back(kPoison);
  return kernel.initialRegisters.size() - 1;
}

Reg Linker::getRegister(const Symbol &symbol) {
  auto [entry, isNew] = registers.try_emplace({symbol.variable, symbol.index});
  if (isNew) {
    entry->second = addRegister();
    routine->registers.push_back(entry->second);
  }
  return entry->second;
}

Reg Linker::getConstant(uint64_t value) {
  auto [entry, isNew] = constants.try_emplace(value);
  if (isNew) {
    entry->second = addRegister();
    kernel.initialRegisters.back() = value;
  }
  return entry->second;
}

Reg Linker::getSpecialRegister(std::string_view name) {
  if (auto found = specialRegisters.find(name); found != specialRegisters.end())
    return found->second;
  std::optional<SpecialRegister> special = findSpecialRegister(name);
  if (!special)
    return kNoReg;
  special->reg = addRegister();
  kernel.specialRegisters.push_back(*special);
  return specialRegisters[name] = special->reg;
}

std::optional<Location> Linker::locate(const Variable &variable) {
  if (const Allocation *allocation = module.findAllocation(variable))
    return Location{getConstant(0), allocation->address};
  auto found = locations.find(&variable);
  return found == locations.end() ? std::nullopt : std::optional(found->second);
}

void Linker::reach(const Function &function) {
  if (function.isDefined && !function.isEntry &&
      reached.insert(&function).second)
    functions.push_back(&function);
}

void Linker::reachNames(const Function &function, unsigned scope,
                        const Operand &operand) {
  for (const Operand &element : operand.elements)
    reachNames(function, scope, element);
  if (operand.kind != Operand::Name)
    return;
  Symbol symbol = lookUp(function, scope, operand.name);
  if (symbol.function)
    reach(*symbol.function);
  if (symbol.variable && symbol.variable->space == Space::Shared &&
      reached.insert(symbol.variable).second)
    sharedVariables.push_back(symbol.variable);
}

/// Places `variable` at the end of an area of `size` bytes, which it extends.
static uint64_t append(uint64_t &size, const Variable &variable) {
  uint64_t offset = alignTo(size, variable.alignment);
  size = offset + variable.getBytes();
  return offset;
}

void Linker::layOutFrame(Routine &added) {
  routine = &added;
  const Function &function = *added.function;
  added.framePointer = addRegister();
  added.registers.push_back(added.framePointer);
  for (const Variable &variable : function.variables) {
    bool isInFrame =
        variable.space == Space::Local || variable.space == Space::Parameter;
    if (!isInFrame || locations.contains(&variable))
      continue;
    locations[&variable] = {added.framePointer,
                            append(added.frameBytes, variable)};
    added.frameAlignment = std::max(added.frameAlignment, variable.alignment);
  }

  auto getSlot = [&](const Variable *variable) -> Routine::Slot {
    if (variable->space == Space::Register)
      return {getRegister({variable}), 0, variable->getBytes()};
    return {kNoReg, locations[variable].offset, variable->getBytes()};
  };
  for (const Variable *parameter : function.parameters)
    added.parameters.push_back(getSlot(parameter));
  for (const Variable *result : function.results)
    added.results.push_back(getSlot(result));
}

SyntaxError Linker::layOutKernelMemory() {
  Reg zero = getConstant(0);
  for (const Variable *parameter : kernel.function->parameters) {
    uint64_t offset = append(kernel.parameterBytes, *parameter);
    kernel.parameters.push_back({kNoReg, offset, parameter->getBytes()});
    locations[parameter] = {zero, kParameterWindow + offset};
  }

  uint64_t end = kReservedSharedBytes, dynamicAlignment = 16;
  for (const Variable *variable : sharedVariables) {
    if (variable->isExternal)
      dynamicAlignment = std::max(dynamicAlignment, variable->alignment);
    else
      locations[variable] = {zero, append(end, *variable)};
  }
  kernel.staticSharedBytes = end - kReservedSharedBytes;
  end = alignTo(end, dynamicAlignment);
  kernel.dynamicSharedOffset = end - kReservedSharedBytes;
  for (const Variable *variable : sharedVariables)
    locations.try_emplace(variable, Location{zero, end});

  auto exceeds = [&](const char *what, uint64_t bytes, uint64_t limit) {
    return SyntaxError{kernel.function->line,
                       join({"'", kernel.function->name, "' has ", bytes,
                             " bytes of ", what, "; the limit is ", limit})};
  };
  // Only PTX for one particular chip may declare more than the default.
  uint64_t sharedLimit = module.getSyntax().targetSuffix == 'a'
                             ? module.getChip().maxSharedBytes
                             : kDefaultSharedBytes;
  if (kernel.staticSharedBytes > sharedLimit)
    return exceeds("static shared memory", kernel.staticSharedBytes,
                   sharedLimit);
  if (kernel.parameterBytes > kMaxParameterBytes)
    return exceeds("parameters", kernel.parameterBytes, kMaxParameterBytes);
  return {};
}

SyntaxError Linker::link() {
  // A call through a pointer can reach any function whose address is taken,
  // in an initializer or in another kernel.
  bool reachesAll = false;
  for (size_t next = 0; next != functions.size();) {
    const Function &function = *functions[next++];
    for (const Statement &statement : function.statements) {
      for (const Operand &operand : statement.operands)
        reachNames(function, statement.scope, operand);
      if (statement.opcode.starts_with("call") &&
          statement.operands.size() > 1 &&
          statement.operands.back().kind == Operand::Name &&
          !std::exchange(reachesAll, true))
        for (const auto &[name, other] : module.getSyntax().functions)
          reach(other);
    }
  }
  if (SyntaxError error = layOutKernelMemory())
    return error;

  uint32_t pc = 0;
  std::ranges::reverse(functions);
  for (const Function *function : functions) {
    Routine &added = kernel.routines.emplace_back();
    added.function = function;
    added.address = module.getAddress(*function);
    added.firstPc = pc;
    pc += function->statements.size();
    layOutFrame(added);
    if (added.frameBytes > kMaxLocalBytes)
      return {function->line,
              join({"'", function->name, "' has ", added.frameBytes,
                    " bytes of local memory; the limit is ", kMaxLocalBytes})};
  }

  kernel.code.reserve(pc);
  for (Routine &decoded : kernel.routines) {
    routine = &decoded;
    for (const Statement &statement : decoded.function->statements)
      if (SyntaxError error =
              decodeStatement(*this, statement, kernel.code.emplace_back()))
        return error;
  }
  return {};
}
