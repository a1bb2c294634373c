#pragma once

#include <atomic>
#include <concepts>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "core/base/error.hpp"
#include "plugin/library/changes.hpp"

namespace SQLite {
class Database;
class Statement;
}  // namespace SQLite

namespace blindspot::library {

using Id = std::int64_t;

struct NotFound : Error {
  using Error::Error;
};

struct Damaged : IoError {
  using IoError::IoError;
};

struct Bytes {
  std::string_view content;
};

/// What fills a question mark in SQL.
struct Parameter {
  Parameter(std::integral auto number) : content(static_cast<std::int64_t>(number)) {}
  Parameter(double number) : content(number) {}
  Parameter(const char* text) : content(std::string_view(text)) {}
  Parameter(std::string_view text) : content(text) {}
  Parameter(const std::string& text) : content(std::string_view(text)) {}
  Parameter(Bytes bytes) : content(bytes) {}
  template <class Known>
  Parameter(const std::optional<Known>& known) {
    if (known) content = Parameter(*known).content;
  }

  std::variant<std::monostate, std::int64_t, double, std::string_view, Bytes> content;
};
using Parameters = std::initializer_list<Parameter>;

/// The columns of one row of an answer, each read once and from left to right.
class Row {
 public:
  explicit Row(SQLite::Statement& statement) : statement_(statement) {}

  template <class Number = Id>
  Number number() {
    return optional<Number>().value_or(Number());
  }
  template <class Number = Id>
  std::optional<Number> optional() {
    const int column = next_++;
    if (is_null(column)) return std::nullopt;
    return std::is_floating_point_v<Number> ? static_cast<Number>(real(column)) : static_cast<Number>(whole(column));
  }
  /// Bytes too.
  std::string text();

 private:
  bool is_null(int column) const;
  std::int64_t whole(int column) const;
  double real(int column) const;

  SQLite::Statement& statement_;
  int next_ = 0;
};

/// The library's SQLite file, safe on any thread. After each transaction that one file is whole, and on the disk. Every
/// fault throws IoError, in words for the user.
class Database {
 public:
  explicit Database(const std::filesystem::path& file);
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  ~Database();

  /// `read`, which may be empty, must not run the same statement again.
  void run(const std::string& sql, Parameters values = {}, const std::function<void(Row&)>& read = {});
  template <class Read>
  auto rows(const std::string& sql, Parameters values, Read read) {
    std::vector<std::invoke_result_t<Read, Row&>> all;
    run(sql, values, [&](Row& row) { all.push_back(read(row)); });
    return all;
  }
  /// The first column of the first row.
  std::optional<std::int64_t> number(const std::string& sql, Parameters values = {});
  std::optional<std::string> text(const std::string& sql, Parameters values = {});

  /// All of the changes are made, or none, and then they are announced. One within another is a part of it.
  void transaction(const std::function<void()>& changes);
  /// A transaction that changes what could not be worked out again.
  void edit(const std::function<void()>& changes);
  /// Keeps other threads out, so that several answers fit together.
  std::unique_lock<std::recursive_mutex> hold() { return std::unique_lock(mutex_); }

  Changes& changes() { return changes_; }
  /// How many there have been since the file was opened.
  std::uint64_t edits() const { return edits_; }

 private:
  std::string name_;
  std::unique_ptr<SQLite::Database> connection_;
  std::map<std::string, std::unique_ptr<SQLite::Statement>> prepared_;
  std::recursive_mutex mutex_;
  bool is_in_transaction_ = false;
  std::atomic<std::uint64_t> edits_ = 0;
  Changes changes_;
};

/// Seconds since 1970.
std::int64_t unix_time();

}  // namespace blindspot::library
