//===- Trial.h - What became of one candidate -------------------*- C++ -*-===//

#ifndef ROTA_TUNE_TRIAL_H
#define ROTA_TUNE_TRIAL_H

#include "rota/Runtime/Race.h"
#include "rota/Support/LLVM.h"

#include "llvm/Support/JSON.h"

namespace rota::tuning {

/// Values by their knobs' qualified names, spelled as `-D` takes them.
using KnobChoice = std::map<std::string, std::string, std::less<>>;

/// A knob that a kernel's path through the schedule has reached.
struct KnobSetting {
  std::string name;
  /// Empty if the knob ran several times, with different defaults.
  std::string value;
  /// False if it was left to its default.
  bool isChosen = false;
};

llvm::json::Value toJSON(const KnobSetting &setting);
bool fromJSON(const llvm::json::Value &json, KnobSetting &setting,
              llvm::json::Path path);

struct Trial {
  enum class Status : uint8_t {
    /// The values are right, and there is a time.
    Measured,
    /// Likewise, but it was so slow that the timing was cut short.
    Slow,
    /// The values are right in the simulator, which has no time to tell.
    Verified,
    /// It breaks a constraint, and so does not count as a trial.
    Excluded,
    Refused,
    /// ptxas's figures rule it out.
    Pruned,
    /// The schedule or the compiler gave an error.
    Failed,
    Crashed,
    OutOfTime,
    OutOfMemory,
    Wrong,
  };

  bool isValid() const { return status <= Status::Verified; }

  /// Sets the status, and the reason from the first error in `diagnostics`.
  void fail(Status failure, StringRef diagnostics);

  /// Shares the outcome of `original`, which has the same code.
  void repeat(const Trial &original);

  /// What builds this candidate again.
  KnobChoice getChoice() const;

  /// As `mc=96 kc=256`.
  std::string describeKnobs() const;

  /// The row in the database, once it has one.
  int64_t id = 0;
  /// Whether no knob was to be chosen.
  bool isDefault = false;
  std::vector<KnobSetting> knobs = {};
  Status status = Status::Failed;
  std::string reason = {};
  /// The median time of a call; for several shapes, the geometric mean of
  /// those.
  std::optional<double> seconds = std::nullopt;
  double spread = 0;
  /// Hashes of the scheduled IR and of the library, or 0 where there is none.
  uint64_t irDigest = 0, codeDigest = 0;
  std::optional<int64_t> sameAs = std::nullopt;
  /// The seconds of the sweep that went into it.
  double cost = 0;
  /// The seconds or the bytes that it ran out of.
  double limit = 0;
};

/// The names are stored in databases and in exported files.
StringRef getStatusName(Trial::Status status);
std::optional<Trial::Status> parseStatusName(StringRef name);

/// `mc` for `cpu/matmul.mc`.
StringRef getShortKnobName(StringRef name);

/// The last timing, in which the best trials and the default took turns.
struct Final {
  struct Entrant {
    int64_t trial;
    double seconds;
  };

  /// `trials` has the id of each entrant of `race`.
  static Final get(ArrayRef<int64_t> trials, const RaceResult &race);

  std::vector<Entrant> entrants;
  int64_t winner = 0;
  /// Of the rounds between the default and the best of the rest, how many the
  /// latter won. Both are 0 if there was no such pair.
  int64_t wins = 0, rounds = 0;
};

llvm::json::Value toJSON(const Final::Entrant &entrant);
llvm::json::Value toJSON(const Final &result);
bool fromJSON(const llvm::json::Value &json, Final::Entrant &entrant,
              llvm::json::Path path);
bool fromJSON(const llvm::json::Value &json, Final &result,
              llvm::json::Path path);

} // namespace rota::tuning

#endif // ROTA_TUNE_TRIAL_H
