#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "plugin/api/files.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/shards/shard.hpp"

namespace blindspot::cli {

/// The file FILE.shard, which tells `merge` what the result FILE of one shard holds. It is written last, so it also
/// shows that the shard is done.
///
/// Its first line is "blindspot-shard", the version, I, N and a checksum of the batch. Each piece of the result has a
/// line with its record's index, its length, its checksum, and a key or "-". The last line is "end" and the refusals.
struct ShardIndex {
  static constexpr std::string_view kSignature = "blindspot-shard";
  static constexpr int kVersion = 1;

  static std::string path_for(const std::string& result) { return result + ".shard"; }
};

/// The result of a batch command, piece by piece. For a shard that goes to a file, it also writes the index.
class RecordOutput {
 public:
  RecordOutput(const std::string& path, std::span<const std::string> inputs, const Shard& shard);

  void heading(std::string_view text);
  /// Indices must not fall. Of the pieces that share a key, a merge keeps the first.
  void write(std::size_t index, std::string_view text, std::string_view key = "-");
  void flush() { result_.flush(); }
  void commit(const Console& console);
  const api::Output& file() const { return result_; }

 private:
  void list(std::size_t index, std::string_view text, std::string_view key);

  api::Output result_;
  std::optional<api::Output> index_;
};

}  // namespace blindspot::cli
