//===- ExpressionTest.cpp - Tests of the expression language --------------===//

#include "rota/Support/Expression.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

#include <gmock/gmock.h>

using namespace rota;
using testing::HasSubstr;

namespace {
class Names : public Expression::Scope {
public:
  llvm::Expected<Expression::Term> lookup(ArrayRef<std::string> path) override {
    std::string name = llvm::join(path, "/");
    if (!values.contains(name))
      return llvm::createStringError("no " + name);
    return values.at(name);
  }

private:
  llvm::StringMap<Expression::Term> values = {
      {"mc", 96}, {"op/size/1", 40}, {"op/size/2", "?"}, {"op/name", "matmul"}};
};
} // namespace

/// The value of `text`, or its error.
static std::string evaluate(StringRef text) {
  llvm::Expected<Expression> expression = Expression::parse(text);
  if (!expression)
    return "error: " + toString(expression.takeError());
  Names names;
  llvm::Expected<Expression::Term> value = expression->evaluate(names);
  if (!value)
    return "error: " + toString(value.takeError());
  const auto *integer = std::get_if<int64_t>(&*value);
  return integer ? std::to_string(*integer) : std::get<std::string>(*value);
}

TEST(Expression, BindsAsInC) {
  EXPECT_EQ(evaluate("2 + 3 * 4"), "14");
  EXPECT_EQ(evaluate("(2 + 3) * 4"), "20");
  EXPECT_EQ(evaluate("20 - 6 - 4"), "10");
  EXPECT_EQ(evaluate("64 / 4 / 2"), "8");
  EXPECT_EQ(evaluate("1 || 0 && 0"), "1");
  EXPECT_EQ(evaluate("1 + 1 < 3 == 1"), "1");
  EXPECT_EQ(evaluate("0 ? 1 : 0 ? 2 : 3"), "3");
  EXPECT_EQ(evaluate("!5 + -2"), "-2");
}

TEST(Expression, Compares) {
  EXPECT_EQ(evaluate("(2 < 2) + 2 * (2 <= 2) + 4 * (2 > 2) + 8 * (2 >= 2)"),
            "10");
  EXPECT_EQ(evaluate("(1 < 2) + 2 * (1 <= 2) + 4 * (1 > 2) + 8 * (1 >= 2)"),
            "3");
  EXPECT_EQ(evaluate("7 && 9"), "1");
  EXPECT_EQ(evaluate("true != false"), "1");
}

TEST(Expression, DivisionRoundsDown) {
  EXPECT_EQ(evaluate("7 / 2"), "3");
  EXPECT_EQ(evaluate("-7 / 2"), "-4");
  EXPECT_EQ(evaluate("-7 % 2"), "1");
}

TEST(Expression, HasFunctions) {
  EXPECT_EQ(evaluate("min(5, 3, 4)"), "3");
  EXPECT_EQ(evaluate("max(5, 3, 9)"), "9");
  EXPECT_EQ(evaluate("clamp(1, 4, 8) * 100 + clamp(9, 4, 8)"), "408");
  EXPECT_EQ(evaluate("ceil_div(7, 2)"), "4");
  EXPECT_EQ(evaluate("round_up(17, 16)"), "32");
  EXPECT_EQ(evaluate("round_up(16, 16)"), "16");
  EXPECT_EQ(evaluate("round_down(31, 16)"), "16");
  EXPECT_EQ(evaluate("one_of(op.name, 'conv', 'matmul')"), "1");
  EXPECT_EQ(evaluate("one_of(3, 1, 2)"), "0");
}

TEST(Expression, LooksUpPaths) {
  EXPECT_EQ(evaluate("mc / 2 + op.size[2 - 1]"), "88");
  EXPECT_EQ(evaluate("op.size[2] == '?' ? \"dynamic\" : 'static'"), "dynamic");
  EXPECT_EQ(evaluate("op.size[1] == '?'"), "0");
  EXPECT_EQ(evaluate("kc"), "error: no kc");
}

TEST(Expression, SkipsTheSideNotTaken) {
  EXPECT_EQ(evaluate("op.size[2] != '?' && op.size[2] > 8"), "0");
  EXPECT_EQ(evaluate("1 || 1 / 0"), "1");
  EXPECT_EQ(evaluate("1 ? 2 : unknown"), "2");
}

TEST(Expression, HasNoUndefinedValue) {
  EXPECT_THAT(evaluate("mc % 0"), HasSubstr("division by zero"));
  EXPECT_THAT(evaluate("9223372036854775807 + 1"), HasSubstr("64 bits"));
  EXPECT_THAT(evaluate("(-9223372036854775807 - 1) / -1"),
              HasSubstr("64 bits"));
  EXPECT_THAT(evaluate("op.size[2] * 2"), HasSubstr("op.size[2] is '?'"));
}

TEST(Expression, PointsAtSyntaxErrors) {
  EXPECT_EQ(evaluate("1 + "), "error: at column 5 of \"1 + \": expected a "
                              "number, a string or a name");
  EXPECT_THAT(evaluate("mc kc"), HasSubstr("expected an operator"));
  EXPECT_THAT(evaluate("(1"), HasSubstr("expected ')'"));
  EXPECT_THAT(evaluate("'f32"), HasSubstr("never ends"));
  EXPECT_THAT(evaluate("0.5"), HasSubstr("numbers are integers"));
  EXPECT_THAT(evaluate("99999999999999999999"), HasSubstr("64 bits"));
  EXPECT_THAT(evaluate("ceildiv(1, 2)"), HasSubstr("did you mean 'ceil_div'"));
  EXPECT_THAT(evaluate("clamp(1, 2)"), HasSubstr("takes 3 arguments"));
}

TEST(Expression, BoundsItsDepth) {
  EXPECT_THAT(evaluate(std::string(100000, '(')), HasSubstr("too deeply"));
  std::string sum = "1";
  for (int i = 0; i < 100000; ++i)
    sum += "+1";
  EXPECT_THAT(evaluate(sum), HasSubstr("too deeply"));
}

TEST(Expression, BoundsChainsThatStandOnEachOther) {
  std::string chain;
  for (int i = 0; i < 90; ++i)
    chain += "+1";
  std::string text = std::string(90, '(') + "1";
  for (int i = 0; i < 90; ++i)
    text += chain + ")";
  EXPECT_EQ(evaluate("((1" + chain + ")" + chain + ")"), "181");
  EXPECT_THAT(evaluate(text), HasSubstr("too deeply"));
}
