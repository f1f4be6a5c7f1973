//===- Sqlite.h - SQLite's statements, with errors --------------*- C++ -*-===//

#ifndef ROTA_LIB_TUNE_STORE_SQLITE_H
#define ROTA_LIB_TUNE_STORE_SQLITE_H

#include "rota/Support/LLVM.h"

#include "llvm/Support/Error.h"

#include <variant>

struct sqlite3;
struct sqlite3_stmt;

namespace rota::tuning {

class Sqlite {
public:
  using Field = std::variant<std::monostate, int64_t, double, StringRef>;

  class Row {
  public:
    explicit Row(sqlite3_stmt *statement) : statement(statement) {}

    bool isNull(int column) const;
    int64_t getInteger(int column) const;
    double getReal(int column) const;
    std::string getText(int column) const;

  private:
    sqlite3_stmt *statement;
  };

  /// Creates the file if there is none. Writes nothing to one that exists.
  static llvm::Expected<Sqlite> open(StringRef path);

  /// Runs one statement, with `fields` in the place of its question marks.
  llvm::Error run(const Twine &sql, ArrayRef<Field> fields = {},
                  function_ref<void(const Row &)> readRow = nullptr);

  /// The first column of the last row, if there is a row.
  llvm::Expected<std::optional<int64_t>>
  getInteger(const Twine &sql, ArrayRef<Field> fields = {});

  /// Keeps all of what `write` does, or none of it.
  llvm::Error transact(function_ref<llvm::Error()> write);

private:
  explicit Sqlite(sqlite3 *connection);
  llvm::Error getError() const;

  std::unique_ptr<sqlite3, int (*)(sqlite3 *)> connection;
};

} // namespace rota::tuning

#endif // ROTA_LIB_TUNE_STORE_SQLITE_H
