//===- Database.cpp - Keeps trials as they come ---------------------------===//

#include "rota/Tune/Database.h"

#include "Sqlite.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace rota;
using namespace rota::tuning;
using Field = Sqlite::Field;

/// `Rota` in ASCII.
static constexpr int64_t kApplicationId = 0x526f7461;

static constexpr const char *kSchema[] = {
    R"(CREATE TABLE studies (
  id INTEGER PRIMARY KEY, name TEXT NOT NULL,
  kernel TEXT NOT NULL, schedule TEXT NOT NULL, target TEXT NOT NULL,
  threads INTEGER NOT NULL, machine TEXT NOT NULL, version TEXT NOT NULL,
  UNIQUE (kernel, schedule, target, threads, machine, version)))",
    R"(CREATE TABLE trials (
  id INTEGER PRIMARY KEY AUTOINCREMENT, study INTEGER NOT NULL REFERENCES studies,
  is_default INTEGER NOT NULL, knobs TEXT NOT NULL,
  status TEXT NOT NULL, reason TEXT NOT NULL, seconds REAL, spread REAL NOT NULL,
  ir_digest INTEGER NOT NULL, code_digest INTEGER NOT NULL, same_as INTEGER,
  cost REAL NOT NULL, exceeded_limit REAL NOT NULL,
  created TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
  UNIQUE (study, is_default, knobs)))",
    R"(CREATE TABLE finals (
  study INTEGER NOT NULL REFERENCES studies, trials TEXT NOT NULL,
  result TEXT NOT NULL, created TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
  PRIMARY KEY (study, trials)))"};

static constexpr llvm::StringLiteral kTrialColumns =
    "is_default, knobs, status, reason, seconds, spread, ir_digest, "
    "code_digest, same_as, cost, exceeded_limit";

Database::Database(StringRef path, Sqlite sqlite)
    : path(path), sqlite(std::make_unique<Sqlite>(std::move(sqlite))) {}
Database::Database(Database &&) noexcept = default;
Database::~Database() = default;

static llvm::Error explainAt(StringRef path, llvm::Error error) {
  if (!error)
    return error;
  return llvm::createStringError("cannot use the database '" + path +
                                 "': " + toString(std::move(error)));
}

llvm::Error Database::explain(llvm::Error error) const {
  return explainAt(path, std::move(error));
}

/// Whether the file is still empty.
static llvm::Expected<bool> checkVersion(Sqlite &sqlite) {
  int64_t application = 0, version = 0, tables = 0;
  if (llvm::Error error =
          sqlite.run("SELECT *, (SELECT count(*) FROM sqlite_master) "
                     "FROM pragma_application_id, pragma_user_version",
                     {}, [&](const Sqlite::Row &row) {
                       application = row.getInteger(0);
                       version = row.getInteger(1);
                       tables = row.getInteger(2);
                     }))
    return error;
  bool isEmpty = application == 0 && version == 0 && tables == 0;
  bool mayBeOurs = application == kApplicationId || tables == 0;
  if (mayBeOurs && version > Database::kVersion)
    return llvm::createStringError(llvm::formatv(
        "it has version {0}, from a newer Rota, and this one reads up to "
        "version {1}; upgrade Rota, or name another file",
        version, Database::kVersion));
  if (!isEmpty && application != kApplicationId)
    return llvm::createStringError("it belongs to some other program");
  return isEmpty;
}

llvm::Error Database::prepareSchema() {
  llvm::Expected<bool> isEmpty = checkVersion(*sqlite);
  if (!isEmpty || !*isEmpty)
    return isEmpty.takeError();
  return sqlite->transact([&]() -> llvm::Error {
    // Another sweep may have been quicker.
    llvm::Expected<bool> isStillEmpty = checkVersion(*sqlite);
    if (!isStillEmpty || !*isStillEmpty)
      return isStillEmpty.takeError();
    for (const char *table : kSchema)
      if (llvm::Error error = sqlite->run(table))
        return error;
    if (llvm::Error error =
            sqlite->run("PRAGMA application_id = " + Twine(kApplicationId)))
      return error;
    return sqlite->run("PRAGMA user_version = " + Twine(kVersion));
  });
}

llvm::Expected<Database> Database::open(StringRef path) {
  llvm::Expected<Sqlite> sqlite = Sqlite::open(path);
  if (!sqlite)
    return explainAt(path, sqlite.takeError());
  Database database(path, std::move(*sqlite));
  if (llvm::Error error = database.prepareSchema())
    return database.explain(std::move(error));
  return database;
}

llvm::Error Database::transact(function_ref<llvm::Error()> write) {
  // The errors of `write` name the file already.
  bool hasWriteFailed = false;
  llvm::Error error = sqlite->transact([&] {
    llvm::Error own = write();
    hasWriteFailed = static_cast<bool>(own);
    return own;
  });
  return hasWriteFailed ? std::move(error) : explain(std::move(error));
}

llvm::Expected<int64_t> Database::getStudy(const StudyKey &key,
                                           StringRef name) {
  const Field fields[] = {key.kernel,  key.schedule, key.target, key.threads,
                          key.machine, key.version,  name};
  if (llvm::Error error = sqlite->run(
          "INSERT OR IGNORE INTO studies (kernel, schedule, target, threads, "
          "machine, version, name) VALUES (?, ?, ?, ?, ?, ?, ?)",
          fields))
    return explain(std::move(error));
  auto id = sqlite->getInteger(
      "SELECT id FROM studies WHERE (kernel, schedule, target, threads, "
      "machine, version) = (?, ?, ?, ?, ?, ?)",
      ArrayRef(fields).drop_back());
  if (!id)
    return explain(id.takeError());
  return id->value_or(0);
}

/// The machines with a trial that meets `condition`, the latest first.
static llvm::Expected<std::vector<std::string>>
selectMachines(Sqlite &sqlite, StringRef path, StringRef condition,
               ArrayRef<Field> fields) {
  std::vector<std::string> machines;
  if (llvm::Error error = sqlite.run(
          "SELECT machine FROM studies JOIN trials ON study = studies.id "
          "WHERE " +
              condition + " GROUP BY machine ORDER BY max(trials.id) DESC",
          fields,
          [&](const Sqlite::Row &row) { machines.push_back(row.getText(0)); }))
    return explainAt(path, std::move(error));
  return machines;
}

llvm::Expected<std::vector<std::string>>
Database::findMachines(const StudyKey &key) {
  return selectMachines(
      *sqlite, path,
      "(kernel, schedule, target, threads, version) = (?, ?, ?, ?, ?) "
      "AND seconds NOT NULL",
      {key.kernel, key.schedule, key.target, key.threads, key.version});
}

llvm::Expected<std::vector<std::string>> Database::findMachines() {
  return selectMachines(*sqlite, path, "TRUE", {});
}

template <typename T>
static Field orNull(std::optional<T> value) {
  return value ? Field(*value) : Field();
}

static std::string spell(const llvm::json::Value &value) {
  return llvm::formatv("{0}", value);
}

llvm::Expected<int64_t> Database::addTrial(int64_t study, const Trial &trial) {
  std::string knobs = spell(trial.knobs);
  auto id = sqlite->getInteger(
      "INSERT OR REPLACE INTO trials (study, " + kTrialColumns +
          ") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
      {study, int64_t{trial.isDefault}, knobs, getStatusName(trial.status),
       trial.reason, orNull(trial.seconds), trial.spread,
       static_cast<int64_t>(trial.irDigest),
       static_cast<int64_t>(trial.codeDigest), orNull(trial.sameAs), trial.cost,
       trial.limit});
  if (!id)
    return explain(id.takeError());
  return id->value_or(0);
}

/// Nothing for a row that has been damaged, which is then tried again.
static std::optional<Trial> readRow(const Sqlite::Row &row) {
  auto knobs = llvm::expectedToOptional(
      llvm::json::parse<std::vector<KnobSetting>>(row.getText(2)));
  std::optional<Trial::Status> status = parseStatusName(row.getText(3));
  if (!knobs || !status)
    return std::nullopt;
  return Trial{.id = row.getInteger(0),
               .isDefault = row.getInteger(1) != 0,
               .knobs = std::move(*knobs),
               .status = *status,
               .reason = row.getText(4),
               .seconds = row.getReal(5) > 0 ? std::optional(row.getReal(5))
                                             : std::nullopt,
               .spread = row.getReal(6),
               .irDigest = static_cast<uint64_t>(row.getInteger(7)),
               .codeDigest = static_cast<uint64_t>(row.getInteger(8)),
               .sameAs = row.isNull(9) ? std::nullopt
                                       : std::optional(row.getInteger(9)),
               .cost = row.getReal(10),
               .limit = row.getReal(11)};
}

llvm::Error Database::readTrials(int64_t study, int64_t after,
                                 function_ref<void(Trial)> visit) {
  // The plus keeps SQLite from the index on `study`, and so from a sort.
  return explain(
      sqlite->run("SELECT id, " + kTrialColumns +
                      " FROM trials WHERE +study = ? AND id > ? ORDER BY id",
                  {study, after}, [&](const Sqlite::Row &row) {
                    if (std::optional<Trial> trial = readRow(row))
                      visit(std::move(*trial));
                  }));
}

llvm::Expected<Trial> Database::readTrial(int64_t id) {
  std::optional<Trial> trial;
  if (llvm::Error error = sqlite->run(
          "SELECT id, " + kTrialColumns + " FROM trials WHERE id = ?", {id},
          [&](const Sqlite::Row &row) { trial = readRow(row); }))
    return explain(std::move(error));
  if (!trial)
    return explain(
        llvm::createStringError("trial " + Twine(id) + " has gone from it"));
  return std::move(*trial);
}

llvm::Error Database::condemn(int64_t study, const Trial &trial) {
  return explain(
      sqlite->run("UPDATE trials SET status = ?, reason = ?, seconds = NULL "
                  "WHERE study = ? AND code_digest = ?",
                  {getStatusName(trial.status), trial.reason, study,
                   static_cast<int64_t>(trial.codeDigest)}));
}

static std::string spellSet(SmallVector<int64_t> ids) {
  llvm::sort(ids);
  return spell(llvm::json::Array(ids));
}

llvm::Error Database::addFinal(int64_t study, const Final &result) {
  std::string trials = spellSet(
      llvm::map_to_vector(result.entrants, [](const Final::Entrant &entrant) {
        return entrant.trial;
      }));
  return explain(sqlite->run(
      "INSERT OR REPLACE INTO finals (study, trials, result) VALUES (?, ?, ?)",
      {study, trials, spell(result)}));
}

static llvm::Expected<std::optional<Final>> readFinal(Sqlite &sqlite,
                                                      StringRef path,
                                                      StringRef condition,
                                                      ArrayRef<Field> fields) {
  std::optional<Final> result;
  if (llvm::Error error =
          sqlite.run("SELECT result FROM finals WHERE " + condition +
                         " ORDER BY rowid DESC LIMIT 1",
                     fields, [&](const Sqlite::Row &row) {
                       result = llvm::expectedToOptional(
                           llvm::json::parse<Final>(row.getText(0)));
                     }))
    return explainAt(path, std::move(error));
  return result;
}

llvm::Expected<std::optional<Final>>
Database::findFinal(int64_t study, ArrayRef<int64_t> trials) {
  return readFinal(*sqlite, path, "study = ? AND trials = ?",
                   {study, spellSet(llvm::to_vector(trials))});
}

llvm::Expected<std::optional<Final>> Database::findLatestFinal(int64_t study) {
  return readFinal(*sqlite, path, "study = ?", {study});
}
