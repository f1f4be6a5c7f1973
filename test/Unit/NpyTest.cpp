#include "rota/Runtime/Npy.h"

#include "gmock/gmock.h"

using namespace rota;
using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

static std::string makeFile(const std::string &header,
                            const std::string &elements) {
  return "\x93NUMPY\x01\x00"s + static_cast<char>(header.size()) + '\0' +
         header + elements;
}

static Result<Tensor> readBytes(const std::string &bytes, ElementType type,
                                const Extents &shape) {
  std::istringstream stream(bytes);
  return readNpy(stream, {"a", Parameter::Kind::Tensor, type, shape});
}

/// Why `bytes` are no vector of i8.
static std::string getProblem(const std::string &bytes) {
  Result<Tensor> tensor =
      readBytes(bytes, ElementType::I8, {Parameter::kDynamic});
  return tensor ? "" : tensor.getProblem().message;
}

static std::string makeHeader(const std::string &shape) {
  return "{'descr': '|i1', 'fortran_order': False, 'shape': " + shape + "}";
}

TEST(Npy, ReadsHeadersOfOtherWriters) {
  Result<Tensor> tensor = readBytes(
      makeFile(R"({"shape":(2L,),"fortran_order":False,"descr":"i1"})", "ab"),
      ElementType::I8, {2});
  ASSERT_TRUE(tensor);
  EXPECT_EQ(tensor->getBytes(), "ab");
}

TEST(Npy, TakesAnyNonzeroByteAsTrue) {
  Result<Tensor> tensor = readBytes(
      makeFile("{'descr': '|b1', 'fortran_order': False, 'shape': (3,)}",
               "\x00\x02\xff"s),
      ElementType::I1, {3});
  ASSERT_TRUE(tensor);
  EXPECT_THAT(tensor->getBytes(), ElementsAre(0, 1, 1));
}

TEST(Npy, ReadsBackWhatItWrites) {
  Result<Tensor> written = Tensor::allocate(ElementType::BF16, {2, 3});
  written->set(5, -1.5);
  std::string preamble = getNpyPreamble(*written);
  EXPECT_EQ(preamble.size() % 64, 0U);

  Result<Tensor> read = readBytes(preamble + std::string(written->getBytes()),
                                  ElementType::BF16, {2, Parameter::kDynamic});
  ASSERT_TRUE(read);
  EXPECT_THAT(read->getShape(), ElementsAre(2, 3));
  EXPECT_EQ(read->getBytes(), written->getBytes());
}

TEST(Npy, RefusesAFileThatIsCutAnywhere) {
  std::string file = makeFile(makeHeader("(3,)"), "abc");
  EXPECT_EQ(getProblem(file), "");
  EXPECT_EQ(getProblem(""), "the file is empty");
  for (size_t size = 1; size < file.size(); ++size)
    EXPECT_THAT(getProblem(file.substr(0, size)), HasSubstr("cut short"));
}

TEST(Npy, RefusesBytesAfterTheArray) {
  EXPECT_THAT(getProblem(makeFile(makeHeader("(3,)"), "abcd")),
              HasSubstr("goes on after the 3 bytes"));
}

TEST(Npy, RefusesOtherFormats) {
  EXPECT_THAT(getProblem("1,2,3\n"), HasSubstr("not a .npy file"));
  EXPECT_THAT(getProblem("\x93NUMPY\x04\x00"s), HasSubstr("format version 4"));
  EXPECT_THAT(getProblem("\x93NUMPY\x02\x00\xff\xff\xff\xff"s),
              HasSubstr("claims to take 4294967295 bytes"));
}

TEST(Npy, RefusesMalformedHeaders) {
  std::pair<std::string, const char *> cases[] = {
      {"[]", "expected '{' at its character 1"},
      {"{'descr': '|i1', 'shape': (1,)}", "lacks 'fortran_order'"},
      {"{'shape': (1,), 'shape': (1,)}", "has 'shape' twice"},
      {"{'order': 'C'}", "unknown key 'order'"},
      {"{'fortran_order': 0}", "True or False"},
      {"{'descr': '|i1", "a type string"},
      {makeHeader("(-1,)"), "a size from 0"},
      {makeHeader("(99999999999999999999,)"), "a size from 0"},
      {makeHeader("(1 1)"), "',' or ')'"},
      {makeHeader("(1,)") + "x", "only padding"},
  };
  for (const auto &[header, reason] : cases)
    EXPECT_THAT(getProblem(makeFile(header, "a")), HasSubstr(reason));
}

TEST(Npy, RefusesASizeBeyondAnyMemory) {
  EXPECT_THAT(getProblem(makeFile(makeHeader("(4611686018427387904,)"), "a")),
              HasSubstr("not enough memory"));
}
