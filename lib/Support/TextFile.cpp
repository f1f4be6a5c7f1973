//===- TextFile.cpp - Reading what any editor wrote -----------------------===//

#include "rota/Support/TextFile.h"

#include "rota/Support/ChildProcess.h"
#include "llvm/Support/ConvertUTF.h"

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
rota::readTextFile(StringRef path) {
  auto file = llvm::MemoryBuffer::getFileOrSTDIN(path);
  if (!file)
    return llvm::createStringError("cannot read '" + path +
                                   "': " + file.getError().message());
  noteInputFile(path, (*file)->getBuffer());

  // Windows editors begin a file with a byte-order mark, and PowerShell
  // redirects into UTF-16.
  StringRef bytes = (*file)->getBuffer();
  ArrayRef<char> units(bytes.data(), bytes.size());
  std::string converted;
  if (llvm::hasUTF16ByteOrderMark(units) && bytes.size() % 2 == 0 &&
      llvm::convertUTF16ToUTF8String(units, converted))
    bytes = converted;
  else if (!bytes.consume_front("\xEF\xBB\xBF"))
    return std::move(*file);
  return llvm::MemoryBuffer::getMemBufferCopy(bytes,
                                              (*file)->getBufferIdentifier());
}
