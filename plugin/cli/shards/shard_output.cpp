#include "plugin/cli/shards/shard_output.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <filesystem>

#include "core/base/text.hpp"

namespace blindspot::cli {

RecordOutput::RecordOutput(const std::string& path, std::span<const std::string> inputs, const Shard& shard)
    : result_(path, inputs) {
  if (!shard.is_given || !result_.is_file()) return;
  // The ending of the path may have chosen the format.
  const std::uint64_t batch = stable_hash(shard.batch() + std::filesystem::path(path).extension().string());
  index_.emplace(ShardIndex::path_for(path), inputs)
      .write(fmt::format("{} {} {} {} {}\n", ShardIndex::kSignature, ShardIndex::kVersion, shard.number, shard.count,
                         batch));
}

void RecordOutput::heading(std::string_view text) {
  result_.write_heading(text);
  list(0, text, "heading");
}

void RecordOutput::write(std::size_t index, std::string_view text, std::string_view key) {
  result_.write(text);
  list(index, text, key);
}

void RecordOutput::list(std::size_t index, std::string_view text, std::string_view key) {
  if (index_) index_->write(fmt::format("{} {} {} {}\n", index, text.size(), stable_hash(text), key));
}

void RecordOutput::commit(const Console& console) {
  result_.commit(index_.has_value());  // a shard may well get no records
  if (!index_) return;
  index_->write(fmt::format("end {}\n", console.refusals()));
  index_->commit();
}

}  // namespace blindspot::cli
