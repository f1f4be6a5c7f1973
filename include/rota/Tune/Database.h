//===- Database.h - Keeps trials as they come -------------------*- C++ -*-===//

#ifndef ROTA_TUNE_DATABASE_H
#define ROTA_TUNE_DATABASE_H

#include "rota/Tune/Trial.h"

#include "llvm/Support/Error.h"

namespace rota::tuning {

class Sqlite;

/// All that a time depends on but the knobs. Trials are compared, and spare
/// each other, only within one study.
struct StudyKey {
  /// Hashes of the kernel with its shapes, and of the schedule with all that it
  /// includes.
  std::string kernel, schedule;
  std::string target;
  int64_t threads = 0;
  std::string machine;
  std::string version;
};

/// An SQLite file that several sweeps may use at once. Whatever a method has
/// written is on disk when it returns. An error names the file.
class Database {
public:
  static constexpr int64_t kVersion = 1;

  /// Refuses, and leaves as it is, a file of a later version or another kind.
  static llvm::Expected<Database> open(StringRef path);
  Database(Database &&) noexcept;
  ~Database();

  /// Runs `write` while no other sweep can, and keeps all of it or none.
  llvm::Error transact(function_ref<llvm::Error()> write);

  /// The study's number. `name` is for people who read the file.
  llvm::Expected<int64_t> getStudy(const StudyKey &key, StringRef name);

  /// The machines that have times under `key`, whose own machine is ignored.
  /// The one with the latest trial is first.
  llvm::Expected<std::vector<std::string>> findMachines(const StudyKey &key);

  /// Likewise, those that have any trial.
  llvm::Expected<std::vector<std::string>> findMachines();

  /// Takes the place of an earlier trial of the same knobs. Returns the id.
  llvm::Expected<int64_t> addTrial(int64_t study, const Trial &trial);

  /// Visits the trials whose ids exceed `after`, in order.
  llvm::Error readTrials(int64_t study, int64_t after,
                         function_ref<void(Trial)> visit);
  llvm::Expected<Trial> readTrial(int64_t id);

  /// Gives the status and the reason of `trial` to all that have its code.
  llvm::Error condemn(int64_t study, const Trial &trial);

  /// A final is found by the trials that were in it.
  llvm::Error addFinal(int64_t study, const Final &result);
  llvm::Expected<std::optional<Final>> findFinal(int64_t study,
                                                 ArrayRef<int64_t> trials);
  llvm::Expected<std::optional<Final>> findLatestFinal(int64_t study);

private:
  Database(StringRef path, Sqlite sqlite);
  llvm::Error prepareSchema();
  llvm::Error explain(llvm::Error error) const;

  std::string path;
  std::unique_ptr<Sqlite> sqlite;
};

} // namespace rota::tuning

#endif // ROTA_TUNE_DATABASE_H
