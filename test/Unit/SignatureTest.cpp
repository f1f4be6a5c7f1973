#include "rota/Runtime/Signature.h"

#include "gmock/gmock.h"

using namespace rota;
using testing::HasSubstr;

/// Kernels that users have compiled hold this format.
static constexpr std::string_view kVersion1 =
    R"({"version":1,"name":"f.g","symbol":"rota_f_g","arguments":[)"
    R"({"name":"a","kind":"memref","type":"bf16","shape":[-1,4]}],)"
    R"("results":[{"name":"result0","kind":"scalar","type":"i1","shape":[]}]})";

static std::string getProblemWith(std::string_view from, std::string_view to) {
  std::string json(kVersion1);
  Result<Signature> signature =
      parseSignature(json.replace(json.find(from), from.size(), to));
  return signature ? "" : signature.getProblem().message;
}

TEST(Signature, ReadsAndWritesVersion1) {
  Result<Signature> signature = parseSignature(kVersion1);
  ASSERT_TRUE(signature);
  const Parameter &argument = signature->arguments.at(0);
  EXPECT_EQ(argument.kind, Parameter::Kind::MemRef);
  EXPECT_EQ(argument.elementType, ElementType::BF16);
  EXPECT_THAT(argument.shape, testing::ElementsAre(Parameter::kDynamic, 4));
  EXPECT_EQ(toJson(*signature), kVersion1);
}

TEST(Signature, RefusesWhatItDoesNotKnow) {
  EXPECT_THAT(getProblemWith(":1,", ":2,"), HasSubstr("format version 2"));
  EXPECT_THAT(getProblemWith("bf16", "f8"), HasSubstr("unknown type 'f8'"));
  EXPECT_THAT(getProblemWith("memref", "set"), HasSubstr("unknown kind 'set'"));
  EXPECT_THAT(getProblemWith("symbol", "other"), HasSubstr("malformed"));
}
