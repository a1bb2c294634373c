#include "plugin/server/database.hpp"

#include <sqlite3.h>

#include <cstdint>

#include "core/base/error.hpp"

namespace blindspot::server {
namespace {

Json column_of(sqlite3_stmt* statement, int at) {
  if (sqlite3_column_type(statement, at) == SQLITE_NULL) return nullptr;
  if (sqlite3_column_type(statement, at) == SQLITE_INTEGER) return sqlite3_column_int64(statement, at);
  const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(statement, at));
  return std::string(text, sqlite3_column_bytes(statement, at));
}

int bind(sqlite3_stmt* statement, int at, const Json& value) {
  if (value.is_boolean()) return sqlite3_bind_int(statement, at, value.get<bool>() ? 1 : 0);
  if (value.is_number()) return sqlite3_bind_int64(statement, at, value.get<std::int64_t>());
  const auto& text = value.get_ref<const std::string&>();
  return sqlite3_bind_text64(statement, at, text.data(), text.size(), nullptr, SQLITE_UTF8);
}

}  // namespace

Database::Database(const std::filesystem::path& file) : name_(file.string()), connection_(nullptr, sqlite3_close) {
  sqlite3* opened = nullptr;
  const int status = sqlite3_open(name_.c_str(), &opened);
  connection_.reset(opened);
  check(status);
}

void Database::check(int status) const {
  if (status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE)
    throw IoError(name_ + ": " + sqlite3_errmsg(connection_.get()));
}

Json Database::query(const std::string& sql, const std::vector<Json>& values) {
  const std::lock_guard lock(mutex_);
  sqlite3_stmt* statement = nullptr;
  check(sqlite3_prepare_v2(connection_.get(), sql.c_str(), -1, &statement, nullptr));
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(statement, sqlite3_finalize);
  for (int at = 0; at < std::ssize(values); ++at) check(bind(statement, at + 1, values[at]));
  Json rows = Json::array();
  int status = SQLITE_OK;
  while ((status = sqlite3_step(statement)) == SQLITE_ROW) {
    Json& row = rows.emplace_back();
    for (int at = 0; at < sqlite3_column_count(statement); ++at)
      row[sqlite3_column_name(statement, at)] = column_of(statement, at);
  }
  check(status);
  return rows;
}

Json Database::value(const std::string& sql, const std::vector<Json>& values) {
  Json rows = query(sql, values);
  return rows.empty() ? Json() : std::move(rows.front().front());
}

void Database::transaction(const std::function<void()>& changes) {
  const std::lock_guard lock(mutex_);
  query("BEGIN IMMEDIATE");
  try {
    changes();
    query("COMMIT");
  } catch (...) {
    sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

}  // namespace blindspot::server
