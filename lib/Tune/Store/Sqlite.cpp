//===- Sqlite.cpp - SQLite's statements, with errors ----------------------===//

#include "Sqlite.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"

#include <sqlite3.h>

using namespace rota;
using namespace rota::tuning;

bool Sqlite::Row::isNull(int column) const {
  return sqlite3_column_type(statement, column) == SQLITE_NULL;
}

int64_t Sqlite::Row::getInteger(int column) const {
  return sqlite3_column_int64(statement, column);
}

double Sqlite::Row::getReal(int column) const {
  return sqlite3_column_double(statement, column);
}

std::string Sqlite::Row::getText(int column) const {
  const unsigned char *text = sqlite3_column_text(statement, column);
  return {text, text + sqlite3_column_bytes(statement, column)};
}

Sqlite::Sqlite(sqlite3 *connection) : connection(connection, sqlite3_close) {}

llvm::Error Sqlite::getError() const {
  std::string message = sqlite3_errmsg(connection.get());
  int code = sqlite3_errcode(connection.get()),
      cause = sqlite3_system_errno(connection.get());
  if (cause != 0 && (code == SQLITE_IOERR || code == SQLITE_CANTOPEN))
    message += " (" + std::generic_category().message(cause) + ")";
  return llvm::createStringError(message);
}

llvm::Expected<Sqlite> Sqlite::open(StringRef path) {
  constexpr int kPatienceMilliseconds = 60'000;
  // SQLite gives `:memory:` and `file:...` meanings of their own.
  SmallString<128> absolute = path;
  std::ignore = llvm::sys::fs::make_absolute(absolute);
  sqlite3 *connection = nullptr;
  int status = sqlite3_open(absolute.c_str(), &connection);
  Sqlite database(connection);
  if (status != SQLITE_OK)
    return database.getError();
  sqlite3_busy_timeout(connection, kPatienceMilliseconds);
  return database;
}

static void bind(sqlite3_stmt *statement, int position,
                 const Sqlite::Field &field) {
  if (const auto *integer = std::get_if<int64_t>(&field))
    sqlite3_bind_int64(statement, position, *integer);
  else if (const auto *real = std::get_if<double>(&field))
    sqlite3_bind_double(statement, position, *real);
  else if (const auto *text = std::get_if<StringRef>(&field))
    sqlite3_bind_text64(statement, position, text->empty() ? "" : text->data(),
                        text->size(), SQLITE_STATIC, SQLITE_UTF8);
}

llvm::Error Sqlite::run(const Twine &sql, ArrayRef<Field> fields,
                        function_ref<void(const Row &)> readRow) {
  sqlite3_stmt *statement = nullptr;
  llvm::scope_exit release([&] { sqlite3_finalize(statement); });
  if (sqlite3_prepare_v2(connection.get(), sql.str().c_str(), -1, &statement,
                         nullptr) != SQLITE_OK)
    return getError();
  for (auto [index, field] : llvm::enumerate(fields))
    ::bind(statement, static_cast<int>(index) + 1, field);

  int status = sqlite3_step(statement);
  for (; status == SQLITE_ROW; status = sqlite3_step(statement))
    if (readRow)
      readRow(Row(statement));
  return status == SQLITE_DONE ? llvm::Error::success() : getError();
}

llvm::Expected<std::optional<int64_t>>
Sqlite::getInteger(const Twine &sql, ArrayRef<Field> fields) {
  std::optional<int64_t> value;
  if (llvm::Error error =
          run(sql, fields, [&](const Row &row) { value = row.getInteger(0); }))
    return error;
  return value;
}

llvm::Error Sqlite::transact(function_ref<llvm::Error()> write) {
  if (llvm::Error error = run("BEGIN IMMEDIATE"))
    return error;
  llvm::Error error = write();
  if (!error)
    error = run("COMMIT");
  if (error)
    llvm::consumeError(run("ROLLBACK"));
  return error;
}
