#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

struct sqlite3;

namespace blindspot {

/// The SQLite file behind the cache: compressed, checksummed text under a key. Every fault throws IoError.
class CacheDatabase {
 public:
  static constexpr int kFormatVersion = 1;

  /// Makes the file and its folder if need be.
  explicit CacheDatabase(const std::filesystem::path& file);

  std::optional<std::string> get(const std::string& key);
  /// Keeps what is there if that is deeper.
  void put(const std::string& key, int depth, const std::string& text);
  long long count();

  /// Empties the cache, also while others use it, and also if it is damaged. Refuses another program's database.
  static void clear(const std::filesystem::path& file);

 private:
  long long query_number(const char* sql);

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

}  // namespace blindspot
