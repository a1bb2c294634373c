#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "plugin/render/json.hpp"

struct sqlite3;

namespace blindspot::server {

using render::Json;

/// One SQLite file, safe on any thread. Every fault throws IoError.
class Database {
 public:
  explicit Database(const std::filesystem::path& file);

  /// The rows, as objects by their columns' names. `values` are whole numbers, truth values and strings.
  Json query(const std::string& sql, const std::vector<Json>& values = {});
  /// The first column of the first row; null if there is none.
  Json value(const std::string& sql, const std::vector<Json>& values = {});
  /// All of the changes are made, or none.
  void transaction(const std::function<void()>& changes);

 private:
  void check(int status) const;

  std::string name_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
  std::recursive_mutex mutex_;
};

}  // namespace blindspot::server
