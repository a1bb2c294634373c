#include "plugin/library/database.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <sqlite3.h>

#include <chrono>

namespace blindspot::library {
namespace {

constexpr int kLongestWaitForOthersMilliseconds = 10'000;

[[noreturn]] void throw_in_our_words(const SQLite::Exception& error, const std::string& file) {
  switch (error.getErrorCode()) {
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB: throw Damaged("the library is damaged; start Blindspot again, and it offers the last backup");
    case SQLITE_FULL: throw IoError("the disk is full");
    case SQLITE_BUSY: throw IoError("another program is writing to " + file);
    case SQLITE_IOERR: throw IoError("cannot read or write " + file + "; is the disk full?");
    default: throw IoError(file + ": " + error.what());
  }
}

struct Binder {
  SQLite::Statement& statement;
  int place;

  void operator()(std::monostate /*null*/) const { statement.bind(place); }
  void operator()(std::int64_t number) const { statement.bind(place, number); }
  void operator()(double number) const { statement.bind(place, number); }
  void operator()(std::string_view text) const { statement.bind(place, std::string(text)); }
  void operator()(Bytes bytes) const {
    statement.bind(place, bytes.content.data(), static_cast<int>(bytes.content.size()));
  }
};

}  // namespace

std::string Row::text() { return statement_.getColumn(next_++).getString(); }
bool Row::is_null(int column) const { return statement_.isColumnNull(column); }
std::int64_t Row::whole(int column) const { return statement_.getColumn(column).getInt64(); }
double Row::real(int column) const { return statement_.getColumn(column).getDouble(); }

Database::Database(const std::filesystem::path& file) : name_(file.string()) {
  try {
    connection_ = std::make_unique<SQLite::Database>(name_, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE,
                                                     kLongestWaitForOthersMilliseconds);
  } catch (const SQLite::Exception& error) {
    throw_in_our_words(error, name_);
  }
}

Database::~Database() = default;

void Database::run(const std::string& sql, Parameters values, const std::function<void(Row&)>& read) {
  const auto lock = hold();
  try {
    auto& statement = prepared_[sql];
    if (!statement) statement = std::make_unique<SQLite::Statement>(*connection_, sql);
    // One that was left half read would keep the file locked.
    const auto reset = [](SQLite::Statement* used) { used->tryReset(); };
    const std::unique_ptr<SQLite::Statement, decltype(reset)> in_use(statement.get(), reset);
    int place = 0;
    for (const Parameter& value : values) std::visit(Binder{*statement, ++place}, value.content);
    while (statement->executeStep()) {
      Row row(*statement);
      if (read) read(row);
    }
  } catch (const SQLite::Exception& error) {
    throw_in_our_words(error, name_);
  }
}

std::optional<std::int64_t> Database::number(const std::string& sql, Parameters values) {
  const auto all = rows(sql, values, [](Row& row) { return row.optional(); });
  return all.empty() ? std::nullopt : all.front();
}

std::optional<std::string> Database::text(const std::string& sql, Parameters values) {
  auto all = rows(sql, values, [](Row& row) { return row.text(); });
  return all.empty() ? std::nullopt : std::optional(std::move(all.front()));
}

void Database::transaction(const std::function<void()>& changes) {
  const auto lock = hold();
  if (is_in_transaction_) return changes();
  run("BEGIN IMMEDIATE");
  is_in_transaction_ = true;
  try {
    changes();
    run("COMMIT");
  } catch (...) {
    is_in_transaction_ = false;
    connection_->tryExec("ROLLBACK");
    throw;
  }
  is_in_transaction_ = false;
  changes_.announce();
}

void Database::edit(const std::function<void()>& changes) {
  transaction([&] {
    changes();
    ++edits_;
  });
}

std::int64_t unix_time() {
  return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()).time_since_epoch().count();
}

}  // namespace blindspot::library
