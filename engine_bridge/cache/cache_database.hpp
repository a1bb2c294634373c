#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

struct sqlite3;

namespace blindspot::cache {

/// The SQLite file behind the cache: compressed, checksummed text under a key. Every fault throws IoError.
class CacheDatabase {
 public:
  static constexpr int kFormatVersion = 1;

  /// Makes the file and its folder if need be. Beyond `most_bytes`, the entries used least recently go.
  explicit CacheDatabase(const std::filesystem::path& file, std::uint64_t most_bytes = UINT64_MAX);
  CacheDatabase(const CacheDatabase&) = delete;
  CacheDatabase& operator=(const CacheDatabase&) = delete;
  ~CacheDatabase();

  /// Also absent while another process keeps readers out.
  std::optional<std::string> get(const std::string& key);
  /// Keeps what is there if that is deeper, unless told to `replace` it. Does nothing while another process holds the
  /// file for long.
  void put(const std::string& key, int depth, const std::string& text, bool replace = false);
  long long count();

  /// Empties the cache, also while others use it, and also if it is damaged, of another version or on a full disk.
  /// Refuses another program's database.
  static void clear(const std::filesystem::path& file);

 private:
  long long query_number(const char* sql);
  void write(const std::function<void()>& change);
  void make_room();
  void shrink();

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
  std::uint64_t most_bytes_;
  std::vector<std::string> used_;  // keys whose use the file has yet to learn of
  std::chrono::steady_clock::time_point no_writes_until_;
};

}  // namespace blindspot::cache
