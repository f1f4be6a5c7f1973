//===- ReferenceCache.cpp - Keeps references between runs -----------------===//
//
// An entry is a line with the format's version, then for each output its type,
// its rank, its sizes and a hash of its bytes, as 64-bit words, and the bytes.
//
//===----------------------------------------------------------------------===//

#include "ReferenceCache.h"

#include "rota/Support/OutputFiles.h"

#include "mlir/IR/AsmState.h"
#include "mlir/IR/Operation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_sha1_ostream.h"
#include "llvm/Support/xxhash.h"

#include <dlfcn.h>

using namespace rota;
namespace fs = llvm::sys::fs;

static constexpr llvm::StringLiteral kFirstLine = "rota-reference 1\n";
static constexpr uint64_t kMaxCacheBytes = 1 << 30;
static constexpr uint64_t kMaxEntryBytes = kMaxCacheBytes / 4;
static constexpr uint64_t kMaxEntries = 2000;

static std::string findDirectory() {
  std::array<std::pair<const char *, const char *>, 3> candidates = {
      {{"ROTA_CACHE_DIR", "/references"},
       {"XDG_CACHE_HOME", "/rota/references"},
       {"HOME", "/.cache/rota/references"}}};
  for (auto [variable, suffix] : candidates)
    if (StringRef root = std::getenv(variable); !root.empty())
      return (root + suffix).str();
  return "";
}

/// Identifies a file's contents without reading them.
static void printStamp(raw_ostream &os, const Twine &path) {
  fs::file_status status;
  if (!fs::status(path, status))
    os << status.getSize() << ' '
       << status.getLastModificationTime().time_since_epoch().count() << '\n';
}

/// Stamps this program and the shared libraries that generate its code.
static void printBuild(raw_ostream &os) {
  printStamp(os, "/proc/self/exe");
  for (void *address : {reinterpret_cast<void *>(&findDirectory),
                        reinterpret_cast<void *>(&registerAsmPrinterCLOptions),
                        reinterpret_cast<void *>(&llvm::pruneCache)})
    if (Dl_info library = {}; dladdr(address, &library))
      printStamp(os, library.dli_fname);
}

ReferenceCache::ReferenceCache(ArrayRef<Operation *> subject)
    : directory(findDirectory()) {
  llvm::raw_sha1_ostream os;
  os << kFirstLine;
  printBuild(os);
  for (Operation *op : subject)
    op->print(os, OpPrintingFlags().printGenericOpForm());
  subjectDigest = llvm::toHex(os.sha1());
}

std::string ReferenceCache::getPath(ArrayRef<Tensor> arguments) const {
  if (directory.empty())
    return "";
  llvm::raw_sha1_ostream os;
  os << subjectDigest;
  for (const Tensor &argument : arguments) {
    llvm::XXH128_hash_t hash =
        llvm::xxh3_128bits(llvm::arrayRefFromStringRef(argument.getBytes()));
    os << ' ' << formatExtents(argument.getShape()) << ' ' << hash.high64 << ' '
       << hash.low64;
  }
  // `pruneCache` removes only files with this prefix.
  return directory + "/llvmcache-" + llvm::toHex(os.sha1(), /*LowerCase=*/true);
}

/// Ties the bytes to their type and shape, so that damage to either shows.
static uint64_t getChecksum(const Tensor &tensor) {
  std::string type(getName(tensor.getType()));
  return llvm::xxh3_64bits(tensor.getBytes()) ^
         llvm::xxh3_64bits(formatExtents(tensor.getShape()) + type);
}

static std::optional<Tensor> readTensor(llvm::DataExtractor &data,
                                        llvm::DataExtractor::Cursor &cursor) {
  uint64_t type = data.getU64(cursor);
  uint64_t rank = data.getU64(cursor);
  Extents shape;
  while (shape.size() < rank && cursor)
    shape.push_back(static_cast<int64_t>(data.getU64(cursor)));
  uint64_t checksum = data.getU64(cursor);
  if (!cursor || type > static_cast<uint64_t>(ElementType::F64))
    return std::nullopt;

  Result<Tensor> tensor =
      Tensor::allocate(static_cast<ElementType>(type), shape);
  if (!tensor)
    return std::nullopt;
  llvm::copy(data.getBytes(cursor, tensor->getBytes().size()), tensor->data());
  if (!cursor || getChecksum(*tensor) != checksum)
    return std::nullopt;
  return std::move(*tensor);
}

std::vector<Output> ReferenceCache::load(StringRef path) {
  auto file = llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                          /*RequiresNullTerminator=*/false);
  if (!file || !(*file)->getBuffer().starts_with(kFirstLine))
    return {};
  llvm::DataExtractor data((*file)->getBuffer(), /*IsLittleEndian=*/true,
                           /*AddressSize=*/8);
  llvm::DataExtractor::Cursor cursor(kFirstLine.size());
  std::vector<Output> outputs;
  while (!data.eof(cursor)) {
    std::optional<Tensor> tensor = readTensor(data, cursor);
    if (!tensor)
      break;
    outputs.push_back({std::move(*tensor)});
  }
  llvm::consumeError(cursor.takeError());
  return outputs;
}

void ReferenceCache::store(StringRef path, ArrayRef<Output> outputs) {
  std::vector<std::vector<uint64_t>> headers(outputs.size());
  OutputFile file = {path.str(), {kFirstLine}};
  uint64_t size = 0;
  for (auto [output, words] : llvm::zip_equal(outputs, headers)) {
    const Tensor &tensor = output.values;
    size += tensor.getBytes().size();
    if (!output.isComplete() || size > kMaxEntryBytes)
      return;
    words = {static_cast<uint64_t>(tensor.getType()), tensor.getShape().size()};
    llvm::append_range(words, tensor.getShape());
    words.push_back(getChecksum(tensor));
    file.contents.emplace_back(reinterpret_cast<const char *>(words.data()),
                               words.size() * sizeof(uint64_t));
    file.contents.push_back(tensor.getBytes());
  }

  StringRef directory = llvm::sys::path::parent_path(path);
  if (path.empty() || fs::create_directories(directory) ||
      llvm::errorToBool(writeOutputFiles(file)))
    return;
  llvm::CachePruningPolicy policy;
  policy.Interval = std::chrono::seconds(0);
  policy.MaxSizeBytes = kMaxCacheBytes;
  policy.MaxSizeFiles = kMaxEntries;
  policy.MaxSizePercentageOfAvailableSpace = 0;
  llvm::pruneCache(directory, policy);
}
