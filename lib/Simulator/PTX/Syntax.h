//===- Syntax.h - A PTX module as it was written ----------------*- C++ -*-===//

#ifndef ROTA_LIB_SIMULATOR_PTX_SYNTAX_H
#define ROTA_LIB_SIMULATOR_PTX_SYNTAX_H

#include "PTX/Type.h"
#include "Support/Dim3.h"

#include <deque>
#include <map>
#include <optional>
#include <vector>

namespace rota::sim {

enum class Space : uint8_t {
  Generic,
  Global,
  Constant,
  /// The executing block's shared memory.
  Shared,
  /// That of any block in the cluster.
  ClusterShared,
  Local,
  Parameter,
  Register,
};

/// The first error in a module. Line 0 means that there is none.
struct SyntaxError {
  unsigned line = 0;
  std::string message;

  explicit operator bool() const { return line != 0; }
};

struct Operand {
  enum Kind : uint8_t {
    /// A register, variable, label or function, plus the offset `value`.
    Name,
    Integer,
    /// `value` holds the bits of a float, or of a double.
    Single,
    Double,
    /// `{a, b}`, `[a, b]`, `(a, b)` and `a|b`.
    Vector,
    Brackets,
    List,
    Pair,
  };

  Kind kind = Integer;
  bool isNegated = false;
  std::string_view name;
  uint64_t value = 0;
  std::vector<Operand> elements;

  /// The bits of a literal, in `type`.
  uint64_t getBits(const Type &type) const;
};

/// One element of an initializer.
struct InitialValue {
  uint64_t index = 0;
  Operand value;
  /// Which byte of an address to take; all of them if empty.
  std::optional<unsigned> byte;
};

struct Variable {
  std::string_view name;
  unsigned line = 0;
  Space space = Space::Register;
  const Type *type = nullptr;
  unsigned vectorSize = 1;
  /// Array elements; 0 for an array without a size.
  uint64_t count = 1;
  /// `%r<4>` declares four registers; 0 for a plain name.
  uint64_t rangeSize = 0;
  uint64_t alignment = 1;
  bool isExternal = false;
  std::vector<InitialValue> initializer;

  uint64_t getBytes() const { return count * vectorSize * type->getBytes(); }
};

/// What a `.loc` says. Line 0 is no position.
struct SourcePosition {
  unsigned file = 0, line = 0, column = 0;
};

struct Statement {
  unsigned line = 0;
  SourcePosition position;
  /// As it stands in the module.
  std::string_view text;
  unsigned scope = 0;
  std::optional<Operand> guard;
  /// With its modifiers: `ld.global.f32`.
  std::string opcode;
  std::vector<Operand> operands;
  /// For a load that is wider than it needs: a bit for each byte that counts.
  std::optional<uint32_t> usedBytes;
};

/// What stands between two braces. Scope 0 is a function's outermost.
struct Scope {
  unsigned parent = 0;
  std::multimap<std::string_view, const Variable *> variables;
  /// The index of the statement that follows each label.
  std::map<std::string_view, unsigned> labels;
  std::map<std::string_view, std::vector<std::string_view>> branchTargets;
};

struct Function {
  std::string_view name;
  unsigned line = 0;
  bool isEntry = false, isDefined = false;
  std::deque<Variable> variables;
  std::vector<const Variable *> parameters, results;
  std::vector<Scope> scopes;
  std::vector<Statement> statements;

  std::optional<Dim3> requiredBlock, maxBlock, requiredCluster;
  unsigned maxClusterSize = 0, maxRegisters = 0;
  bool needsCluster = false;
};

/// Its names point into the module's text.
struct ModuleSyntax {
  /// 87 for version 8.7.
  unsigned version = 0;
  /// 90 and 'a' for sm_90a.
  unsigned target = 0;
  char targetSuffix = 0;
  unsigned targetLine = 0;
  std::map<unsigned, std::string> files;
  std::map<std::string_view, Variable> variables;
  std::map<std::string_view, Function> functions;
};

SyntaxError parseModule(std::string_view text, ModuleSyntax &module);

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_PTX_SYNTAX_H
