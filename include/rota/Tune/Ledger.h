//===- Ledger.h - The standing of one kernel's trials -----------*- C++ -*-===//

#ifndef ROTA_TUNE_LEDGER_H
#define ROTA_TUNE_LEDGER_H

#include "rota/Tune/Database.h"
#include "rota/Tune/Search.h"

namespace rota::tuning {

/// What a study's trials mean for this sweep. It learns of them only from the
/// database, so a trial of an earlier run, or of another sweep that is running,
/// counts as its own do. Its size hardly grows with their number.
class Ledger {
public:
  Ledger(Database &database, int64_t study, Space space,
         const SweepFile &sweep);

  // The search points into it.
  Ledger(const Ledger &) = delete;
  Ledger &operator=(const Ledger &) = delete;

  /// Reads the trials that are new.
  llvm::Error update();

  /// Stores `trial`, unless it adds nothing to what is known.
  llvm::Error record(const Trial &trial);

  /// Stores that a trial which had passed is wrong after all.
  llvm::Error condemn(const Trial &trial);

  /// Whether a run that got as far as `trial` is covered by an earlier one, or
  /// breaks a constraint of the sweep file.
  bool isNeedless(const Trial &trial) const;

  /// The id of a trial with this IR or this code.
  std::optional<int64_t> findSame(uint64_t digest) const;

  /// Visits the default, and the stored trials that lie in the space.
  llvm::Error forEachTrial(function_ref<void(const Trial &)> visit) const;

  /// The default, if it has a time, and then the fastest few others.
  std::vector<Trial> getFinalists() const;
  std::optional<double> getBestSeconds() const;

  Database &getDatabase() const { return database; }
  int64_t getStudy() const { return study; }
  const Space &getSpace() const { return space; }
  Search &getSearch() { return *search; }
  const std::optional<Trial> &getDefault() const { return defaultTrial; }

  struct Tally {
    /// The default is not among the `trials`, but is `valid` if it is in the
    /// space.
    uint64_t trials = 0, valid = 0, excluded = 0;
    double seconds = 0;
    /// The last of its kind.
    std::optional<Trial> failure = std::nullopt;
    const Constraint *brokenConstraint = nullptr;
  };
  const Tally &getTally() const { return tally; }

private:
  /// False for a trial that ran out of a limit which has since been raised.
  bool isConclusive(const Trial &trial) const;
  std::optional<Point> locate(const Trial &trial) const;
  void learn(const Trial &trial);
  void rank(const Trial &trial);

  Database &database;
  int64_t study, lastId = 0;
  const SweepFile &sweep;
  Space space;
  std::unique_ptr<Search> search;

  std::optional<Trial> defaultTrial;
  /// The fastest first, each with other code.
  std::vector<Trial> leaders;
  DenseMap<uint64_t, int64_t> idsByDigest;
  Tally tally;
};

} // namespace rota::tuning

#endif // ROTA_TUNE_LEDGER_H
