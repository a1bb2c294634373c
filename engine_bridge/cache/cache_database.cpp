#include "engine_bridge/cache/cache_database.hpp"

#include <fmt/core.h>
#include <sqlite3.h>
#include <zstd.h>

#include <cstddef>
#include <fstream>
#include <string_view>
#include <system_error>
#include <thread>
#include <utility>

#include "core/base/error.hpp"
#include "engine_bridge/os/platform.hpp"

namespace blindspot::cache {
namespace {

constexpr int kApplicationId = 0x426C5370;  // "BlSp"
constexpr std::chrono::milliseconds kLongestWaitForOthers{10'000};
constexpr int kLongestWaitToWriteMilliseconds = 500;
constexpr std::chrono::seconds kPauseAfterBusy{5};

struct Damaged : IoError {
  Damaged() : IoError("it is damaged; `blindspot cache clear` starts a new one") {}
};

struct Busy : IoError {
  using IoError::IoError;
};

/// The file is ours, and only a new one will do.
struct Unusable : IoError {
  using IoError::IoError;
};

void check(sqlite3* connection, int status) {
  if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return;
  if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB) throw Damaged();
  if (status == SQLITE_BUSY) throw Busy(sqlite3_errmsg(connection));
  if (status == SQLITE_FULL || (status & 0xFF) == SQLITE_IOERR) throw Unusable(sqlite3_errmsg(connection));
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
  void bind(int at, const std::string& bytes) {
    check(connection_, sqlite3_bind_blob64(statement_, at, bytes.data(), bytes.size(), nullptr));
  }
  void bind(int at, int number) { check(connection_, sqlite3_bind_int(statement_, at, number)); }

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

/// From the file's header, since SQLite opens nothing on a full disk.
bool has_our_mark(const std::filesystem::path& file) {
  constexpr std::size_t kApplicationIdOffset = 68;
  std::string header(100, '\0');
  std::ifstream(file, std::ios::binary).read(header.data(), std::ssize(header));
  return header.substr(kApplicationIdOffset, 4) == "BlSp";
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

CacheDatabase::CacheDatabase(const std::filesystem::path& file, std::uint64_t most_bytes)
    : connection_(nullptr, sqlite3_close), most_bytes_(most_bytes) {
  if (file.empty()) throw IoError("there is no home folder to keep it in");
  std::error_code ignored;  // opening the file gives the better message
  std::filesystem::create_directories(file.parent_path(), ignored);
  // The log is shared through memory, which two machines do not have in common.
  if (os::is_on_network(std::filesystem::absolute(file).parent_path()))
    throw IoError("it is on a network file system; set cache.path to a local one");
  sqlite3* opened = nullptr;
  const int status =
      sqlite3_open_v2(file.string().c_str(), &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, nullptr);
  connection_.reset(opened);
  check(opened, status);
  if (sqlite3_db_readonly(opened, "main") == 1) throw IoError("it is read-only");
  sqlite3_busy_timeout(opened, static_cast<int>(kLongestWaitForOthers.count()));

  // Only a new file needs the lock, which another process may hold for long.
  execute(opened, query_number("SELECT count(*) FROM sqlite_master") == 0 ? "BEGIN IMMEDIATE" : "BEGIN");
  if (query_number("SELECT count(*) FROM sqlite_master") == 0) {
    execute(opened,
            fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {};"
                        "CREATE TABLE searches (key BLOB PRIMARY KEY, depth INTEGER NOT NULL, trace BLOB NOT NULL)",
                        kApplicationId, kFormatVersion));
  }
  execute(opened, "COMMIT");
  if (query_number("PRAGMA application_id") != kApplicationId) throw IoError("it is another program's database");
  if (const auto version = query_number("PRAGMA user_version"); version != kFormatVersion) {
    throw Unusable(fmt::format("its format version is {}, and this Blindspot knows {}", version, kFormatVersion));
  }

  // The write-ahead log lets processes read while one writes, and survives a kill without a sync for each entry.
  // SQLite does not wait for others when it switches to it, so we do.
  const auto deadline = std::chrono::steady_clock::now() + kLongestWaitForOthers;
  while (true) {
    try {
      execute(opened, "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -512");
      sqlite3_busy_timeout(opened, kLongestWaitToWriteMilliseconds);
      break;
    } catch (const Busy&) {
      if (std::chrono::steady_clock::now() > deadline) throw;
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
  }
  shrink();
}

long long CacheDatabase::query_number(const char* sql) {
  Statement query(connection_.get(), sql);
  return query.step() ? query.number() : 0;
}

CacheDatabase::~CacheDatabase() {
  try {
    if (!used_.empty()) write([] {});
  } catch (const IoError&) {
    return;  // only the order of the entries is lost
  }
}

std::optional<std::string> CacheDatabase::get(const std::string& key) {
  std::string entry;
  try {
    Statement query(connection_.get(), "SELECT trace FROM searches WHERE key = ?");
    query.bind(1, key);
    if (!query.step()) return std::nullopt;
    entry = unpack(query.bytes());
  } catch (const Busy&) {
    return std::nullopt;
  }
  // The key is under the checksum too, so that a damaged index cannot lead to another position's answer.
  if (!entry.starts_with(key + '\n')) throw Damaged();
  used_.push_back(key);
  if (used_.size() >= 1000) write([] {});
  return entry.substr(key.size() + 1);
}

void CacheDatabase::put(const std::string& key, int depth, const std::string& text, bool replace) {
  const std::string packed = pack(key + '\n' + text);
  write([&] {
    Statement insert(connection_.get(),
                     "INSERT INTO searches VALUES (?, ?, ?) ON CONFLICT (key) DO UPDATE "
                     "SET depth = excluded.depth, trace = excluded.trace WHERE excluded.depth >= depth OR ?");
    insert.bind(1, key);
    insert.bind(2, depth);
    insert.bind(3, packed);
    insert.bind(4, replace ? 1 : 0);
    insert.step();
  });
}

/// One transaction. An entry that was used gets the highest row number, so that the rows are in the order of use.
void CacheDatabase::write(const std::function<void()>& change) {
  const auto used = std::exchange(used_, {});
  if (std::chrono::steady_clock::now() < no_writes_until_) return;
  try {
    execute(connection_.get(), "BEGIN IMMEDIATE");
  } catch (const Busy&) {
    no_writes_until_ = std::chrono::steady_clock::now() + kPauseAfterBusy;
    return;
  }
  for (const std::string& key : used) {
    Statement renew(connection_.get(),
                    "UPDATE searches SET rowid = (SELECT max(rowid) + 1 FROM searches) WHERE key = ?");
    renew.bind(1, key);
    renew.step();
  }
  change();
  make_room();
  execute(connection_.get(), "COMMIT");
}

void CacheDatabase::make_room() {
  const auto bytes_in_use = [this] {
    return static_cast<std::uint64_t>((query_number("PRAGMA page_count") - query_number("PRAGMA freelist_count")) *
                                      query_number("PRAGMA page_size"));
  };
  while (bytes_in_use() > most_bytes_) {
    execute(connection_.get(),
            "DELETE FROM searches WHERE rowid IN (SELECT rowid FROM searches ORDER BY rowid LIMIT 32)");
    if (sqlite3_changes(connection_.get()) == 0) return;
  }
}

/// Free pages are used again but stay in the file, which matters once the limit has been lowered.
void CacheDatabase::shrink() {
  const auto bytes = static_cast<std::uint64_t>(query_number("PRAGMA page_count") * query_number("PRAGMA page_size"));
  if (bytes - bytes / 5 <= most_bytes_) return;
  write([] {});
  // This fails while others use the file, and is then left to a later run.
  sqlite3_exec(connection_.get(), "VACUUM; PRAGMA wal_checkpoint(TRUNCATE)", nullptr, nullptr, nullptr);
}

long long CacheDatabase::count() { return query_number("SELECT count(*) FROM searches"); }

void CacheDatabase::clear(const std::filesystem::path& file) {
  try {
    const CacheDatabase database(file);
    sqlite3_busy_timeout(database.connection_.get(), static_cast<int>(kLongestWaitForOthers.count()));
    return execute(database.connection_.get(), "DELETE FROM searches; VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
  } catch (const Damaged&) {
    // A setting that points at the wrong file must not cost the user that file.
    if (file.extension() != ".sqlite") throw IoError("it is not a cache; if it is a damaged one, delete it by hand");
  } catch (const Unusable&) {
    if (!has_our_mark(file)) throw;
  }
  for (const char* suffix : {"", "-wal", "-shm"}) std::filesystem::remove(file.string() + suffix);
}

}  // namespace blindspot::cache
