#include "rota/Runtime/Tensor.h"

#include "gmock/gmock.h"

#include <cmath>

using namespace rota;

static std::string storeAndFormat(ElementType type, double value) {
  Result<Tensor> scalar = Tensor::allocate(type, {});
  scalar->set(0, value);
  return scalar->format(0);
}

static void writeByte(char *address) {
  *static_cast<volatile char *>(address) = 1;
}

TEST(Tensor, WrapsIntegersAndRoundsFloats) {
  EXPECT_EQ(storeAndFormat(ElementType::I1, 2), "1");
  EXPECT_EQ(storeAndFormat(ElementType::I8, 200), "-56");
  EXPECT_EQ(storeAndFormat(ElementType::U8, -1), "255");
  EXPECT_EQ(storeAndFormat(ElementType::U64, -1), "18446744073709551615");
  EXPECT_EQ(storeAndFormat(ElementType::BF16, 257), "256");
  EXPECT_EQ(storeAndFormat(ElementType::F16, 1e5), "inf");
  EXPECT_EQ(storeAndFormat(ElementType::F32, 0.1), "0.1");
  EXPECT_EQ(storeAndFormat(ElementType::F64, -NAN), "nan");
}

TEST(Tensor, FormatsShapesAndIndices) {
  EXPECT_EQ(formatExtents({4, -1}), "4x?");
  EXPECT_EQ(formatIndex(23, {2, 3, 4}), "[1, 2, 3]");
  EXPECT_EQ(formatIndex(0, {}), "[]");
}

TEST(Tensor, RefusesASizeThatOverflows) {
  constexpr int64_t kHuge = int64_t(1) << 40;
  Result<Tensor> tensor = Tensor::allocate(ElementType::F32, {kHuge, kHuge});
  ASSERT_FALSE(tensor);
  EXPECT_THAT(tensor.getProblem().message, testing::HasSubstr("too large"));
  EXPECT_EQ(Tensor::allocate(ElementType::F32, {kHuge, kHuge, 0})->size(), 0U);
}

TEST(TensorDeathTest, FaultsJustOutsideAtItsFence) {
  Result<Tensor> low =
      Tensor::allocate(ElementType::I8, {5}, Placement::AtLowerFence);
  Result<Tensor> high = low->clone(Placement::AtUpperFence);
  writeByte(low->data());
  writeByte(high->data() + 4);
  EXPECT_DEATH(writeByte(low->data() - 1), "");
  EXPECT_DEATH(writeByte(high->data() + 5), "");
}

TEST(TensorDeathTest, FaultsOnAWriteWhileProtected) {
  Result<Tensor> tensor = Tensor::allocate(ElementType::I8, {5});
  tensor->getBuffer().setWritable(false);
  EXPECT_DEATH(writeByte(tensor->data()), "");
  tensor->getBuffer().setWritable(true);
  writeByte(tensor->data());
  EXPECT_EQ(tensor->get(0), 1);
}
