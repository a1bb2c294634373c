#include "plugin/cli/shards/shard_reader.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <filesystem>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "plugin/cli/shards/shard_output.hpp"

namespace blindspot::cli {

ShardReader::ShardReader(std::string file)
    : path(std::move(file)), result_(path, std::ios::binary), index_(ShardIndex::path_for(path)) {
  if (!result_ || !index_)
    throw IoError(fmt::format("cannot read {} and {}: that shard is not done, or was not made with --shard and -o",
                              path, ShardIndex::path_for(path)));
  std::string signature;
  int version = 0;
  index_ >> signature >> version;
  if (signature == ShardIndex::kSignature && version > ShardIndex::kVersion)
    throw IoError(path + " is from a newer Blindspot");
  index_ >> number >> count >> batch;
  require(signature == ShardIndex::kSignature && number >= 1 && number <= count && count <= 1'000'000);
  unread_ = std::filesystem::file_size(path);
}

bool ShardReader::advance() {
  std::string first;
  index_ >> first;
  if (first == "end") {
    index_ >> refusals;
    require(unread_ == 0);
    return false;
  }
  std::size_t length = 0;
  std::uint64_t checksum = 0;
  index_ >> length >> checksum >> key;
  const auto next = parse_number<std::size_t>(first);
  require(next >= index && length <= unread_);
  index = *next;
  unread_ -= length;
  text.resize(length);
  result_.read(text.data(), static_cast<std::streamsize>(length));
  require(stable_hash(text) == checksum);
  return true;
}

void ShardReader::require(bool holds) const {
  if (!holds || !index_ || !result_)
    throw IoError(fmt::format("{} does not match {}; run that shard again", path, ShardIndex::path_for(path)));
}

}  // namespace blindspot::cli
