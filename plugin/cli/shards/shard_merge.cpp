#include "plugin/cli/shards/shard_merge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <map>
#include <set>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "plugin/api/environment.hpp"
#include "plugin/api/files.hpp"
#include "plugin/cli/shards/shard_output.hpp"
#include "plugin/cli/shards/shard_reader.hpp"

namespace blindspot::cli {
namespace {

void check_complete(const std::vector<ShardReader>& shards) {
  const ShardReader& first = shards.front();
  std::map<std::size_t, std::string> paths;
  for (const ShardReader& shard : shards) {
    if (shard.batch != first.batch || shard.count != first.count)
      throw Error(
          fmt::format("{} and {} are from different commands, inputs or numbers of shards", first.path, shard.path));
    if (!paths.emplace(shard.number, shard.path).second)
      throw Error(fmt::format("shard {}/{} is given twice: {} and {}", shard.number, shard.count, paths[shard.number],
                              shard.path));
  }
  std::vector<std::string> missing;
  for (std::size_t number = 1; number <= first.count; ++number) {
    if (!paths.contains(number)) missing.push_back(std::to_string(number));
  }
  if (!missing.empty())
    throw Error(fmt::format("of the {} shards, these are missing: {}", first.count, join(missing, ", ")));
}

}  // namespace

void merge_shards(const std::vector<std::string>& files, const std::string& result, Console& console) {
  // Each shard keeps two files open, and the usual limit is only 1024.
  api::allow_many_open_files();
  std::vector<ShardReader> shards;
  std::vector<std::string> inputs;
  for (const std::string& file : files) {
    inputs.insert(inputs.end(), {file, ShardIndex::path_for(file)});
    // A pattern such as part-* brings the indices along.
    const bool is_index = std::any_of(files.begin(), files.end(), [&](const std::string& other) {
      return file.ends_with(".shard") && ShardIndex::path_for(other) == file;
    });
    if (!is_index) shards.emplace_back(file);
  }
  check_complete(shards);
  api::Output output(result, inputs);
  std::multimap<std::size_t, ShardReader*> waiting;
  const auto queue = [&](ShardReader& shard) {
    if (shard.advance()) waiting.emplace(shard.index, &shard);
  };
  std::for_each(shards.begin(), shards.end(), queue);
  for (std::set<std::string> keys; !waiting.empty();) {
    ShardReader& shard = *waiting.extract(waiting.begin()).mapped();
    if (shard.key == "-" || keys.insert(shard.key).second) output.write(shard.text);
    queue(shard);
  }
  output.commit();
  for (const ShardReader& shard : shards) {
    if (shard.refusals > 0)
      console.refuse(shard.path,
                     {1, fmt::format("this shard refused records ({}); its own messages name them", shard.refusals)});
  }
}

}  // namespace blindspot::cli
