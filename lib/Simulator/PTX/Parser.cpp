//===- Parser.cpp - Parses a module and its functions ---------------------===//

#include "PTX/OperandParser.h"
#include "PTX/VariableParser.h"

#include <charconv>

#include <cstdlib>
#include <utility>

using namespace rota;
using namespace rota::sim;

namespace {
class Parser {
public:
  Parser(std::string_view text, ModuleSyntax &module)
      : lexer(text), module(module) {}

  SyntaxError parse();

private:
  void parseHeader();
  void parseTarget();
  void parseFile();
  void parseLocation();
  void parseDefinition();
  void skipThrough(std::string_view closer);

  void parseFunction();
  void parseParameters(Function &function, std::vector<const Variable *> &list);
  void parseTuning(Function &function);
  Dim3 parseDim3();
  const Variable *declare(Function &function, unsigned scope,
                          Variable variable);
  void parseScope(Function &function, unsigned scope, unsigned depth);
  void parseLabel(Function &function, unsigned scope, std::string_view name);
  void parsePragma();
  void parseStatement(Function &function, unsigned scope);

  Lexer lexer;
  ModuleSyntax &module;
  SourcePosition position;
  /// What a pragma has said of the next statement.
  std::optional<uint32_t> usedBytes;
};
} // namespace

void Parser::skipThrough(std::string_view closer) {
  while (!lexer.isAtEnd() && !lexer.is(closer))
    lexer.next();
  lexer.expect(closer);
}

void Parser::parseTarget() {
  module.targetLine = lexer.peek().line;
  lexer.expect(".target");
  do {
    std::string_view name = lexer.expect(Token::Word, "a target");
    if (!name.starts_with("sm_"))
      continue;
    const char *end = name.data() + name.size();
    const char *suffix =
        std::from_chars(name.data() + 3, end, module.target).ptr;
    module.targetSuffix = suffix == end ? 0 : *suffix;
  } while (lexer.take(","));
  if (module.target == 0)
    lexer.fail({"the .target names no chip, such as sm_80"});
}

void Parser::parseHeader() {
  lexer.expect(".version");
  Operand version = parseScalar(lexer);
  double number = std::bit_cast<double>(version.value);
  if (version.kind != Operand::Double || !(number >= 1 && number < 100))
    return lexer.fail({"expected a version, such as 8.0"});
  module.version = roundToIntegral(number * 10, Rounding::NearestEven);
  parseTarget();
  lexer.expect(".address_size");
  if (!lexer.take("64"))
    lexer.failExpecting("an address size of 64");
}

void Parser::parseFile() {
  std::string &path = module.files[parseCount(lexer)];
  path.clear();
  // LLVM writes a directory, then a name that may be relative to it.
  do {
    std::string_view part = lexer.expect(Token::String, "a file name");
    if (part.size() < 2)
      return;
    part = part.substr(1, part.size() - 2);
    if (path.empty() || part.starts_with('/'))
      path = part;
    else
      path.append("/").append(part);
  } while (lexer.peek().kind == Token::String);
  while (lexer.take(","))
    parseScalar(lexer);
}

void Parser::parseLocation() {
  position.file = parseCount(lexer);
  position.line = parseCount(lexer);
  position.column = parseCount(lexer);
  while (lexer.take(",")) {
    if (lexer.take("inlined_at")) {
      for (int field = 0; field < 3; ++field)
        parseCount(lexer);
      continue;
    }
    lexer.expect("function_name");
    lexer.next();
    if (lexer.take("+"))
      parseCount(lexer);
  }
}

const Variable *Parser::declare(Function &function, unsigned scope,
                                Variable variable) {
  auto &known = function.scopes[scope].variables;
  auto [first, last] = known.equal_range(variable.name);
  for (; first != last; ++first)
    if ((first->second->rangeSize == 0) == (variable.rangeSize == 0))
      lexer.fail({"'", variable.name, "' is declared twice"});
  const Variable &added = function.variables.emplace_back(std::move(variable));
  known.emplace(added.name, &added);
  return &added;
}

void Parser::parseParameters(Function &function,
                             std::vector<const Variable *> &list) {
  if (!lexer.take("(") || lexer.take(")"))
    return;
  do {
    if (!lexer.is(".param") && (function.isEntry || !lexer.is(".reg")))
      lexer.failExpecting("'.param'");
    list.push_back(
        declare(function, 0, parseDeclarator(lexer, parseVariableType(lexer))));
  } while (lexer.take(","));
  lexer.expect(")");
}

Dim3 Parser::parseDim3() {
  Dim3 size;
  for (uint32_t *extent : {&size.x, &size.y, &size.z}) {
    *extent = parseCount(lexer, 1, 1 << 20);
    if (!lexer.take(","))
      break;
  }
  return size;
}

void Parser::parseTuning(Function &function) {
  while (true) {
    if (lexer.take(".reqntid"))
      function.requiredBlock = parseDim3();
    else if (lexer.take(".maxntid"))
      function.maxBlock = parseDim3();
    else if (lexer.take(".reqnctapercluster"))
      function.requiredCluster = parseDim3();
    else if (lexer.take(".explicitcluster"))
      function.needsCluster = true;
    else if (lexer.take(".maxclusterrank"))
      function.maxClusterSize = parseCount(lexer);
    else if (lexer.take(".maxnreg"))
      function.maxRegisters = parseCount(lexer);
    else if (lexer.take(".minnctapersm") || lexer.take(".maxnctapersm"))
      parseCount(lexer);
    else if (lexer.take(".pragma"))
      skipThrough(";");
    else if (!lexer.take(".noreturn"))
      return;
  }
}

void Parser::parseLabel(Function &function, unsigned scope,
                        std::string_view name) {
  if (lexer.take(".callprototype") || lexer.take(".calltargets"))
    return skipThrough(";");
  if (lexer.take(".branchtargets")) {
    do
      function.scopes[scope].branchTargets[name].push_back(
          lexer.expect(Token::Word, "a label"));
    while (lexer.take(","));
    return lexer.expect(";");
  }
  if (!function.scopes[scope]
           .labels.emplace(name, function.statements.size())
           .second)
    lexer.fail({"the label '", name, "' is defined twice"});
}

void Parser::parsePragma() {
  constexpr std::string_view kName = "used_bytes_mask";
  std::string text(lexer.peek().text);
  if (size_t start = text.find(kName); start != std::string::npos)
    usedBytes = std::strtoul(&text[start + kName.size()], nullptr, /*base=*/0);
  skipThrough(";");
}

void Parser::parseStatement(Function &function, unsigned scope) {
  Statement statement;
  statement.line = lexer.peek().line;
  statement.position = position;
  statement.scope = scope;
  statement.usedBytes = std::exchange(usedBytes, std::nullopt);
  const char *start = lexer.peek().text.data();
  if (lexer.take("@"))
    statement.guard = parseScalar(lexer);
  std::string_view word = lexer.expect(Token::Word, "an instruction");
  if (!statement.guard && lexer.take(":"))
    return parseLabel(function, scope, word);

  statement.opcode = word;
  while (lexer.peek().kind == Token::Directive)
    statement.opcode += lexer.next().text;
  if (!lexer.is(";")) {
    do
      statement.operands.push_back(parseOperand(lexer));
    while (lexer.take(","));
  }
  if (const char *end = lexer.peek().text.data(); lexer.is(";"))
    statement.text = {start, end};
  lexer.expect(";");
  function.statements.push_back(std::move(statement));
}

void Parser::parseScope(Function &function, unsigned scope, unsigned depth) {
  if (depth > kMaxNesting)
    lexer.fail({"braces nest too deeply"});
  while (!lexer.isAtEnd() && !lexer.is("}")) {
    if (lexer.take("{")) {
      function.scopes.emplace_back().parent = scope;
      parseScope(function, function.scopes.size() - 1, depth + 1);
    } else if (lexer.take(".loc")) {
      parseLocation();
    } else if (lexer.take(".pragma")) {
      parsePragma();
    } else if (getDeclaredSpace(lexer.peek().text)) {
      Variable common = parseVariableType(lexer);
      do
        declare(function, scope, parseDeclarator(lexer, common));
      while (lexer.take(","));
      lexer.expect(";");
    } else {
      parseStatement(function, scope);
    }
  }
  lexer.expect("}");
}

void Parser::parseFunction() {
  Function function;
  function.line = lexer.peek().line;
  function.isEntry = lexer.next().text == ".entry";
  function.scopes.emplace_back();
  if (!function.isEntry)
    parseParameters(function, function.results);
  function.name = lexer.expect(Token::Word, "a function's name");
  parseParameters(function, function.parameters);
  parseTuning(function);

  Function &known = module.functions[function.name];
  if (!lexer.take(";")) {
    if (known.isDefined)
      lexer.fail({"'", function.name, "' is defined twice"});
    lexer.expect("{");
    position = {};
    function.isDefined = true;
    parseScope(function, 0, 0);
    // Control may run off the end of a body.
    Statement &last = function.statements.emplace_back();
    last.line = function.line;
    last.text = "ret";
    last.opcode = "ret";
  }
  if (!known.isDefined)
    known = std::move(function);
}

void Parser::parseDefinition() {
  bool isExternal = lexer.take(".extern");
  if (lexer.is(".visible") || lexer.is(".weak") || lexer.is(".common"))
    lexer.next();
  if (lexer.is(".entry") || lexer.is(".func"))
    return parseFunction();
  if (!lexer.is(".global") && !lexer.is(".const") && !lexer.is(".shared"))
    return lexer.failExpecting("a function or a variable");

  Variable common = parseVariableType(lexer);
  common.isExternal = isExternal;
  do {
    Variable variable = parseDeclarator(lexer, common);
    auto [known, isNew] = module.variables.emplace(variable.name, variable);
    if (known->second.isExternal)
      known->second = variable;
    else if (!isNew && !isExternal)
      lexer.fail({"'", variable.name, "' is defined twice"});
  } while (lexer.take(","));
  lexer.expect(";");
}

SyntaxError Parser::parse() {
  parseHeader();
  while (!lexer.isAtEnd()) {
    if (lexer.take(".file"))
      parseFile();
    else if (lexer.take(".section"))
      skipThrough("}");
    else if (lexer.take(".pragma"))
      skipThrough(";");
    else
      parseDefinition();
  }
  return lexer.getError();
}

SyntaxError sim::parseModule(std::string_view text, ModuleSyntax &module) {
  return Parser(text, module).parse();
}
