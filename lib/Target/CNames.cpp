//===- CNames.cpp - The names in a kernel's C interface -------------------===//

#include "rota/Target/CNames.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Regex.h"

#include <algorithm>

using namespace rota;

/// The keywords of C and C++, and the macros that common headers and compilers
/// define without a prefix.
static constexpr llvm::StringLiteral kReservedWords =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch "
    "char class co_await co_return co_yield compl complex concept const "
    "const_cast consteval constexpr constinit continue decltype default delete "
    "do double dynamic_cast else enum errno explicit export extern false float "
    "for friend goto i386 if imaginary inline int linux long mutable namespace "
    "new noexcept noreturn not not_eq nullptr operator or or_eq private "
    "protected public register reinterpret_cast requires restrict return short "
    "signed sizeof static static_assert static_cast stderr stdin stdout struct "
    "switch template this thread_local throw true try typedef typeid typename "
    "typeof typeof_unqual union unix unsigned using virtual void volatile "
    "while "
    "xor xor_eq EOF I INFINITY NAN NULL";

static std::string toIdentifier(StringRef name) {
  std::string identifier = name.str();
  std::ranges::replace_if(
      identifier, [](char c) { return !llvm::isAlnum(c); }, '_');
  return identifier;
}

static bool isReserved(StringRef name) {
  static const llvm::Regex kTypeOrMacro("_t$|_M(AX|IN)$|^ROTA_");
  return llvm::is_contained(llvm::split(kReservedWords, ' '), name) ||
         kTypeOrMacro.match(name);
}

std::string rota::getCSymbol(StringRef name) {
  return "rota_" + toIdentifier(name);
}

std::vector<std::string> rota::getExportedSymbols(StringRef symbol) {
  std::vector<std::string> symbols;
  for (StringRef suffix : {"", "_packed", "_shapes", "_shapes_packed",
                           "_signature", "_driver_error"})
    symbols.push_back((symbol + suffix).str());
  return symbols;
}

std::string rota::getDimensionName(const Parameter &argument,
                                   size_t dimension) {
  return argument.name + "_dim" + std::to_string(dimension);
}

std::string rota::getShapeName(const Parameter &result) {
  return result.name + "_shape";
}

void rota::assignCNames(Signature &signature) {
  llvm::StringSet<> taken;
  if (signature.gpu)
    taken.insert("stream");
  auto tryToClaim = [&](const Parameter &parameter) {
    std::vector<std::string> names = {parameter.name, getShapeName(parameter)};
    for (size_t dim : llvm::seq(parameter.shape.size()))
      names.push_back(getDimensionName(parameter, dim));
    if (isReserved(parameter.name) || llvm::any_of(names, [&](StringRef name) {
          return taken.contains(name);
        }))
      return false;
    taken.insert_range(names);
    return true;
  };
  auto assign = [&](std::vector<Parameter> &parameters, StringRef prefix) {
    for (auto [index, parameter] : llvm::enumerate(parameters)) {
      std::string stem = toIdentifier(parameter.name);
      if (stem.empty() || !llvm::isAlpha(stem.front()) ||
          StringRef(stem).starts_with("ROTA_"))
        stem = (prefix + Twine(index)).str();
      parameter.name = stem;
      for (int suffix = 1; !tryToClaim(parameter); ++suffix)
        parameter.name = stem + "_" + std::to_string(suffix);
    }
  };
  assign(signature.results, "result");
  assign(signature.arguments, "arg");
}
