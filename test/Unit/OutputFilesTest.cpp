#include "rota/Support/OutputFiles.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "gmock/gmock.h"

#include <filesystem>

using namespace rota;
using testing::ElementsAre;
using testing::HasSubstr;
namespace fs = std::filesystem;

namespace {
class OutputFiles : public testing::Test {
protected:
  void SetUp() override {
    SmallString<128> path;
    ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("rota-test", path));
    folder = std::string(path);
  }
  void TearDown() override { fs::remove_all(folder); }

  /// Writes `text` to each file, and returns the error's message.
  std::string write(ArrayRef<const char *> names, StringRef text) {
    std::vector<OutputFile> files;
    for (const char *name : names)
      files.push_back({folder / name, {text}});
    return llvm::toString(writeOutputFiles(files));
  }

  std::string read(const char *name) {
    auto file = llvm::MemoryBuffer::getFile((folder / name).string());
    return file ? (*file)->getBuffer().str() : "";
  }

  std::vector<std::string> list() {
    std::vector<std::string> names;
    for (const fs::directory_entry &entry : fs::directory_iterator(folder))
      names.push_back(entry.path().filename());
    return names;
  }

  fs::path folder;
};
} // namespace

TEST_F(OutputFiles, ReplacesAFileAndKeepsItsPermissions) {
  ASSERT_EQ(write("a", "old and long"), "");
  fs::permissions(folder / "a", fs::perms::owner_all);
  EXPECT_EQ(write("a", "new"), "");
  EXPECT_EQ(read("a"), "new");
  EXPECT_EQ(fs::status(folder / "a").permissions(), fs::perms::owner_all);
  EXPECT_THAT(list(), ElementsAre("a"));
}

TEST_F(OutputFiles, WritesNoneIfOneFails) {
  ASSERT_EQ(write("a", "old"), "");
  EXPECT_THAT(write({"a", "b", "missing/c"}, "new"),
              HasSubstr("missing/c': No such file or directory"));
  EXPECT_EQ(read("a"), "old");
  EXPECT_THAT(list(), ElementsAre("a"));
}

TEST_F(OutputFiles, WritesThroughALink) {
  fs::create_symlink("target", folder / "link");
  EXPECT_EQ(write("link", "new"), "");
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(read("target"), "new");
}

TEST_F(OutputFiles, RefusesTwoNamesOfOneFile) {
  EXPECT_THAT(write({"a", "./a"}, "new"), HasSubstr("goes to the same file"));
  EXPECT_THAT(list(), ElementsAre());
}

TEST_F(OutputFiles, RefusesAFolder) {
  EXPECT_THAT(write(".", "new"), HasSubstr("Is a directory"));
}
