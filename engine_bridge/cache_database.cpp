#include "engine_bridge/cache_database.hpp"

#include <fmt/core.h>
#include <sqlite3.h>
#include <zstd.h>

#include <chrono>
#include <thread>

#include "core/error.hpp"

namespace blindspot {
namespace {

constexpr int kApplicationId = 0x426C5370;  // "BlSp"
constexpr std::chrono::milliseconds kLongestWaitForOthers{10'000};

struct Damaged : IoError {
  Damaged() : IoError("it is damaged; `blindspot cache clear` starts a new one") {}
};

struct Busy : IoError {
  using IoError::IoError;
};

void check(sqlite3* connection, int status) {
  if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return;
  if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB) throw Damaged();
  if (status == SQLITE_BUSY) throw Busy(sqlite3_errmsg(connection));
  throw IoError(sqlite3_errmsg(connection));
}

class Statement {
 public:
  Statement(sqlite3* connection, const char* sql) : connection_(connection) {
    check(connection, sqlite3_prepare_v2(connection, sql, -1, &statement_, nullptr));
  }
  Statement(const Statement&) = delete;
  Statement& operator=(const Statement&) = delete;
  ~Statement() { sqlite3_finalize(statement_); }

  /// The bytes must outlive the statement.
  void bind(int place, const std::string& bytes) {
    check(connection_, sqlite3_bind_blob64(statement_, place, bytes.data(), bytes.size(), nullptr));
  }
  void bind(int place, int number) { check(connection_, sqlite3_bind_int(statement_, place, number)); }

  /// True if there is a row.
  bool step() {
    const int status = sqlite3_step(statement_);
    check(connection_, status);
    return status == SQLITE_ROW;
  }
  long long number() { return sqlite3_column_int64(statement_, 0); }
  std::string_view bytes() {
    const auto* start = static_cast<const char*>(sqlite3_column_blob(statement_, 0));
    return {start, static_cast<std::size_t>(sqlite3_column_bytes(statement_, 0))};
  }

 private:
  sqlite3* connection_;
  sqlite3_stmt* statement_ = nullptr;
};

void execute(sqlite3* connection, const std::string& sql) {
  check(connection, sqlite3_exec(connection, sql.c_str(), nullptr, nullptr, nullptr));
}

/// SQLite notices damage to its structure but not to the content, so the frame carries a checksum.
std::string pack(const std::string& text) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string packed(ZSTD_compressBound(text.size()), '\0');
  const std::size_t size = ZSTD_compress2(context.get(), packed.data(), packed.size(), text.data(), text.size());
  if (ZSTD_isError(size) != 0) throw IoError(ZSTD_getErrorName(size));
  packed.resize(size);
  return packed;
}

std::string unpack(std::string_view packed) {
  constexpr unsigned long long kLargestEntry = 64 << 20;
  const auto size = ZSTD_getFrameContentSize(packed.data(), packed.size());
  if (size > kLargestEntry) throw Damaged();
  std::string text(size, '\0');
  if (ZSTD_decompress(text.data(), text.size(), packed.data(), packed.size()) != size) throw Damaged();
  return text;
}

}  // namespace

CacheDatabase::CacheDatabase(const std::filesystem::path& file) : connection_(nullptr, sqlite3_close) {
  if (file.empty()) throw IoError("there is no home folder to keep it in");
  std::error_code ignored;  // opening the file gives the better message
  std::filesystem::create_directories(file.parent_path(), ignored);
  sqlite3* opened = nullptr;
  const int status = sqlite3_open_v2(file.c_str(), &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, nullptr);
  connection_.reset(opened);
  check(opened, status);
  if (sqlite3_db_readonly(opened, "main") == 1) throw IoError("it is read-only");
  sqlite3_busy_timeout(opened, static_cast<int>(kLongestWaitForOthers.count()));

  execute(opened, "BEGIN IMMEDIATE");
  if (query_number("SELECT count(*) FROM sqlite_master") == 0) {
    execute(opened,
            fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {};"
                        "CREATE TABLE searches (key BLOB PRIMARY KEY, depth INTEGER NOT NULL, trace BLOB NOT NULL)",
                        kApplicationId, kFormatVersion));
  }
  execute(opened, "COMMIT");
  if (query_number("PRAGMA application_id") != kApplicationId) throw IoError("it is another program's database");
  if (const auto version = query_number("PRAGMA user_version"); version != kFormatVersion) {
    throw IoError(fmt::format("its format version is {}, and this Blindspot knows {}", version, kFormatVersion));
  }

  // The write-ahead log lets processes read while one writes, and survives a kill without a sync for each entry.
  // SQLite does not wait for others when it switches to it, so we do.
  const auto deadline = std::chrono::steady_clock::now() + kLongestWaitForOthers;
  while (true) {
    try {
      execute(opened, "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -512");
      return;
    } catch (const Busy&) {
      if (std::chrono::steady_clock::now() > deadline) throw;
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
  }
}

long long CacheDatabase::query_number(const char* sql) {
  Statement query(connection_.get(), sql);
  return query.step() ? query.number() : 0;
}

std::optional<std::string> CacheDatabase::get(const std::string& key) {
  Statement query(connection_.get(), "SELECT trace FROM searches WHERE key = ?");
  query.bind(1, key);
  if (!query.step()) return std::nullopt;
  // The key is under the checksum too, so that a damaged index cannot lead to another position's answer.
  const std::string entry = unpack(query.bytes());
  if (!entry.starts_with(key + '\n')) throw Damaged();
  return entry.substr(key.size() + 1);
}

void CacheDatabase::put(const std::string& key, int depth, const std::string& text) {
  const std::string packed = pack(key + '\n' + text);
  Statement insert(connection_.get(),
                   "INSERT INTO searches VALUES (?, ?, ?) ON CONFLICT (key) DO UPDATE "
                   "SET depth = excluded.depth, trace = excluded.trace WHERE excluded.depth >= depth");
  insert.bind(1, key);
  insert.bind(2, depth);
  insert.bind(3, packed);
  insert.step();
}

long long CacheDatabase::count() { return query_number("SELECT count(*) FROM searches"); }

void CacheDatabase::clear(const std::filesystem::path& file) {
  try {
    const CacheDatabase database(file);
    execute(database.connection_.get(), "DELETE FROM searches; VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
  } catch (const Damaged&) {
    // A setting that points at the wrong file must not cost the user that file.
    if (file.extension() != ".sqlite") throw IoError("it is not a cache; if it is a damaged one, delete it by hand");
    for (const char* suffix : {"", "-wal", "-shm"}) std::filesystem::remove(file.string() + suffix);
  }
}

}  // namespace blindspot
