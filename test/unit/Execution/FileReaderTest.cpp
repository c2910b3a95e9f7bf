//===- FileReaderTest.cpp - Files that change as they are read ------------===//

#include "PdOp/Import/FileReader.h"

#include <filesystem>
#include <fstream>
#include <gtest/gtest.h>

using namespace mlir::pdop;
namespace fs = std::filesystem;

/// Opens a file, has `change` act on its path, and then reads it.
static std::string readAfter(void (*change)(const std::string &)) {
  std::string path = testing::TempDir() + "weights-" + std::to_string(getpid());
  std::ofstream(path) << "old weights";
  fs::last_write_time(path, fs::last_write_time(path) - std::chrono::hours(1));
  auto reader = llvm::cantFail(FileReader::open({path}, FileKind::Weights));
  change(path);
  auto contents = reader->readAll();
  fs::remove(path);
  return contents ? (*contents)->getBuffer().str()
                  : toString(contents.takeError()).substr(path.size());
}

TEST(FileReader, RefusesAFileThatIsCutOrOverwritten) {
  constexpr const char *kRefusal = ": the file changed while it was being read";
  EXPECT_EQ(
      readAfter([](const std::string &path) { fs::resize_file(path, 3); }),
      kRefusal);
  EXPECT_EQ(readAfter([](const std::string &path) {
              std::ofstream(path) << "new weights";
            }),
            kRefusal);
}

TEST(FileReader, KeepsToAFileThatAnotherIsRenamedOver) {
  EXPECT_EQ(readAfter([](const std::string &path) {
              std::ofstream(path + ".new") << "new weights";
              fs::rename(path + ".new", path);
            }),
            "old weights");
}
