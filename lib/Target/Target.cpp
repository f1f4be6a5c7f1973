//===- Target.cpp - The machine that a kernel is compiled for -------------===//

#include "rota/Target/Target.h"

#include "rota/Support/Suggest.h"
#include "rota/Target/Chips.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Threading.h"
#include "llvm/TargetParser/AArch64TargetParser.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/TargetParser/X86TargetParser.h"

#include <array>

using namespace rota;

namespace {
struct CacheSizes {
  llvm::StringLiteral cpuPrefix;
  int64_t l1KiB, l2KiB, l3KiB;
};
} // namespace

/// The first match counts. The last row suits any CPU of the past ten years.
static constexpr CacheSizes kCacheSizes[] = {
    {"znver5", 48, 1024, 32768},
    {"znver4", 32, 1024, 32768},
    {"znver3", 32, 512, 32768},
    {"znver", 32, 512, 8192},
    {"sapphirerapids", 48, 2048, 32768},
    {"emeraldrapids", 48, 2048, 32768},
    {"graniterapids", 48, 2048, 32768},
    {"icelake-server", 48, 1280, 16384},
    {"tigerlake", 48, 1280, 8192},
    {"alderlake", 48, 1280, 16384},
    {"raptorlake", 48, 2048, 16384},
    {"skylake-avx512", 32, 1024, 16384},
    {"cascadelake", 32, 1024, 16384},
    {"cooperlake", 32, 1024, 16384},
    {"x86-64-v4", 32, 1024, 16384},
    {"neoverse-", 64, 1024, 32768},
    {"grace", 64, 1024, 32768},
    {"apple-m", 128, 2048, 8192},
    {"", 32, 256, 8192},
};

static Target describe(StringRef arch, StringRef cpu,
                       ArrayRef<StringRef> features) {
  Target target;
  target.arch = arch;
  target.triple = (arch + "-unknown-linux-gnu").str();
  target.cpu = cpu;

  // A CPU's list leaves out the features that others imply.
  auto hasAny = [&](StringRef family) {
    return llvm::any_of(features, [&](StringRef feature) {
      return feature.starts_with(family);
    });
  };
  bool hasAvx512 = hasAny("avx512"), hasAvx = hasAny("avx");
  target.vectorBytes = hasAvx512 ? 64 : (hasAvx ? 32 : 16);
  target.vectorRegisters = hasAvx512 || arch == "aarch64" ? 32 : 16;
  target.dotTerms = hasAny(hasAvx512 ? "avx512vnni" : "avxvnni") ? 4 : 2;

  const CacheSizes *caches =
      llvm::find_if(kCacheSizes, [&](const CacheSizes &row) {
        return cpu.starts_with(row.cpuPrefix);
      });
  target.l1Bytes = caches->l1KiB * 1024;
  target.l2Bytes = caches->l2KiB * 1024;
  target.l3Bytes = caches->l3KiB * 1024;
  target.cacheLineBytes = 64;
  target.cores = llvm::hardware_concurrency().compute_thread_count();
  return target;
}

/// Asks Linux, since `sysconf` adds up all of an AMD socket's L3 caches. Where
/// it does not say, the table's sizes stay.
static void readHostCaches(Target &host) {
  auto read = [](int index, StringRef name) -> std::string {
    auto file = llvm::MemoryBuffer::getFileAsStream(
        "/sys/devices/system/cpu/cpu0/cache/index" + Twine(index) + "/" + name);
    return file ? (*file)->getBuffer().trim().str() : "";
  };
  std::array sizes = {&host.l1Bytes, &host.l2Bytes, &host.l3Bytes};
  for (int index = 0; !read(index, "type").empty(); ++index) {
    size_t level = 0;
    int64_t kibibytes = 0, line = 0;
    if (read(index, "type") == "Instruction" ||
        !llvm::to_integer(read(index, "level"), level) || level < 1 ||
        level > sizes.size())
      continue;
    if (llvm::to_integer(StringRef(read(index, "size")).rtrim('K'),
                         kibibytes) &&
        kibibytes > 0)
      *sizes[level - 1] = kibibytes * 1024;
    if (llvm::to_integer(read(index, "coherency_line_size"), line) && line > 0)
      host.cacheLineBytes = line;
  }
}

static Target describeHost() {
  // Sorted, so that the features' text and what is built from it repeat.
  SmallVector<std::string> flags;
  for (const auto &feature : llvm::sys::getHostCPUFeatures())
    flags.push_back((feature.second ? "+" : "-") + feature.first().str());
  llvm::sort(flags);
  SmallVector<StringRef> enabled;
  for (StringRef flag : flags)
    if (flag.consume_front("+"))
      enabled.push_back(flag);

  llvm::Triple triple(llvm::sys::getProcessTriple());
  Target host =
      describe(triple.getArchName(), llvm::sys::getHostCPUName(), enabled);
  host.features = llvm::join(flags, ",");

  readHostCaches(host);
  return host;
}

static Target &getHost() {
  static Target host = describeHost();
  return host;
}

void Target::assumeHost(Target host) { getHost() = std::move(host); }

static SmallVector<StringRef> getFeaturesOfCpu(StringRef arch, StringRef cpu) {
  SmallVector<StringRef> features;
  if (arch == "x86_64") {
    llvm::X86::getFeaturesForCPU(cpu, features);
  } else if (auto info = llvm::AArch64::parseCpu(cpu)) {
    std::vector<StringRef> flags;
    llvm::AArch64::getExtensionFeatures(info->getImpliedExtensions(), flags);
    for (StringRef flag : flags)
      features.push_back(flag.drop_front());
  }
  return features;
}

static llvm::Expected<Target> describeGpu(StringRef names) {
  llvm::Expected<SmallVector<Chip>> chips = parseChips(names);
  if (!chips)
    return chips.takeError();
  auto getLeast = [&](int64_t Chip::*fact) {
    return llvm::min_element(*chips, [&](const Chip &left, const Chip &right) {
             return left.*fact < right.*fact;
           })->*fact;
  };

  Target target;
  target.arch = "nvptx64";
  target.triple = getHost().triple;
  target.cpu = getHost().arch == "x86_64" ? "x86-64" : "generic";
  for (const Chip &chip : *chips)
    target.chips.push_back(chip.name.str());
  target.vectorBytes = 16;
  target.cacheLineBytes = 128;
  target.warpSize = 32;
  target.maxThreads = 1024;
  target.sharedBytes = getLeast(&Chip::sharedKiB) * 1024;
  target.maxClusterSize = getLeast(&Chip::maxClusterSize);
  target.capability = getLeast(&Chip::capability);
  target.multiprocessors = getLeast(&Chip::multiprocessors);
  target.hasWgmma = getLeast(&Chip::hasWgmma);
  return target;
}

llvm::Expected<Target> Target::lookup(StringRef name) {
  if (name == "host")
    return getHost();
  if (llvm::X86::parseArchX86(name, /*Only64Bit=*/true) != llvm::X86::CK_None)
    return describe("x86_64", name, getFeaturesOfCpu("x86_64", name));
  if (llvm::AArch64::parseCpu(name))
    return describe("aarch64", name, getFeaturesOfCpu("aarch64", name));
  if (name.starts_with("sm_"))
    return describeGpu(name);
  return llvm::createStringError("unknown target '" + name + "'" +
                                 suggestNearest(name, getNames()));
}

std::vector<std::string> Target::getNames() {
  SmallVector<StringRef> names = {"host"};
  llvm::X86::fillValidCPUArchList(names, /*Only64Bit=*/true);
  llvm::AArch64::fillValidCPUArchList(names);
  for (const Chip &chip : getChips())
    names.push_back(chip.name);
  return {names.begin(), names.end()};
}

ArrayRef<Target::Fact> Target::getFacts() {
  static constexpr Fact kFacts[] = {
      {"vector_bytes", &Target::vectorBytes},
      {"vector_registers", &Target::vectorRegisters},
      {"dot_terms", &Target::dotTerms},
      {"l1_bytes", &Target::l1Bytes},
      {"l2_bytes", &Target::l2Bytes},
      {"l3_bytes", &Target::l3Bytes},
      {"cache_line_bytes", &Target::cacheLineBytes},
      {"cores", &Target::cores},
      {"warp_size", &Target::warpSize},
      {"max_threads", &Target::maxThreads},
      {"shared_bytes", &Target::sharedBytes},
      {"max_cluster_size", &Target::maxClusterSize},
      {"capability", &Target::capability},
      {"multiprocessors", &Target::multiprocessors},
      {"has_wgmma", &Target::hasWgmma},
  };
  return kFacts;
}

/// Virtual machines hide many system features that no kernel uses.
static bool affectsGeneratedCode(StringRef feature) {
  static constexpr llvm::StringLiteral kPrefixes[] = {
      "avx", "sse",  "ssse",  "fma",   "f16c",   "bmi",
      "amx", "gfni", "lzcnt", "movbe", "popcnt", "xop",
      "tbm", "egpr", "sve",   "neon",  "lse",    "dotprod"};
  return llvm::any_of(
      kPrefixes, [&](StringRef prefix) { return feature.starts_with(prefix); });
}

std::vector<std::string> Target::getFeaturesMissingOnHost() const {
  const Target &host = getHost();
  if (isGpu())
    return {};
  if (arch != host.arch)
    return {arch};
  if (cpu == host.cpu && features == host.features)
    return {};

  llvm::StringMap<bool> present = llvm::sys::getHostCPUFeatures();
  std::vector<std::string> missing;
  for (StringRef feature : getFeaturesOfCpu(arch, cpu)) {
    auto found = present.find(feature);
    if (found != present.end() && !found->second &&
        affectsGeneratedCode(feature))
      missing.push_back(feature.str());
  }
  return missing;
}
