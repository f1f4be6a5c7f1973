//===- SweepFile.h - What a sweep's YAML file says --------------*- C++ -*-===//

#ifndef ROTA_TUNE_SWEEPFILE_H
#define ROTA_TUNE_SWEEPFILE_H

#include "rota/Runtime/Requests.h"
#include "rota/Support/LLVM.h"

#include "llvm/Support/SourceMgr.h"

namespace rota::tuning {

template <typename T>
struct Located {
  T value = {};
  /// Invalid for a default.
  SMLoc place = {};
};

/// Prints diagnostics at places in a sweep file.
class SweepSource {
public:
  explicit SweepSource(std::unique_ptr<llvm::MemoryBuffer> file);

  StringRef getPath() const;
  StringRef getText() const;

  /// Both count from zero.
  SMLoc getPlace(int line, int column) const;

  /// An invalid place stands for the file's first line.
  LogicalResult emitError(SMLoc place, const Twine &message) const;
  void emitWarning(SMLoc place, const Twine &message) const;

private:
  mutable llvm::SourceMgr manager;
};

/// The sizes of one call's dynamic arguments.
using ShapeSet = std::vector<ShapeRequest>;

struct PayloadEntry {
  Located<std::string> path;
  std::optional<Located<std::string>> function = std::nullopt;
  std::vector<Located<ShapeSet>> shapes = {};
};

struct KnobEntry {
  struct Range {
    int64_t first, last, step;
  };

  Located<std::string> name;
  /// With neither, the knob has all of its own options.
  std::vector<Located<std::string>> values = {};
  std::optional<Range> range = std::nullopt;
};

enum class Strategy : uint8_t { Grid, Random, Model };

StringRef getStrategyName(Strategy strategy);

inline constexpr uint64_t kDefaultCandidateBytes = uint64_t(4) << 30;

struct SweepFile {
  /// What the command line puts in place of the file's own entries.
  struct Overrides {
    std::vector<std::string> payloads;
    /// Where the files that the sweep writes go, if their paths are relative.
    std::optional<std::string> outputDir;
  };

  /// Diagnoses all that is wrong whatever the payloads and the schedule hold.
  /// The paths of the result are relative to the working directory.
  static FailureOr<SweepFile> read(StringRef path, const Overrides &overrides);

  std::unique_ptr<SweepSource> source;

  std::vector<PayloadEntry> payloads = {};
  Located<std::string> schedule = {"auto"};
  std::vector<std::string> includeDirs = {};
  Located<std::string> target = {"host"};
  std::optional<int64_t> threads = std::nullopt;
  /// Absent if every knob is swept.
  std::optional<Located<std::vector<KnobEntry>>> knobs = std::nullopt;
  std::vector<Located<std::string>> constraints = {};

  Strategy strategy = Strategy::Model;
  /// For each kernel.
  std::optional<uint64_t> maxTrials = std::nullopt;
  /// For all kernels together.
  std::optional<double> maxSeconds = std::nullopt;
  uint64_t seed = 0;

  /// For building a candidate, and again for measuring it.
  std::optional<double> candidateSeconds = std::nullopt;
  std::optional<uint64_t> candidateBytes = std::nullopt;

  Located<std::string> database = {"sweep.db"}, output = {"tuned.mlir"},
                       report = {"report.html"}, csv = {}, json = {},
                       bundle = {"sweep.bundle"};
};

} // namespace rota::tuning

#endif // ROTA_TUNE_SWEEPFILE_H
