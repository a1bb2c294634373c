#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/text.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/shard_output.hpp"
#include "plugin/cli/shard_reader.hpp"

namespace blindspot {
namespace {

struct MergeOptions {
  std::vector<std::string> files;
  std::string output;
};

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

void merge(const MergeOptions& options, Console& console) {
  // Each shard keeps two files open, and the usual limit is only 1024.
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
  std::vector<ShardReader> shards;
  std::vector<std::string> inputs;
  for (const std::string& file : options.files) {
    inputs.insert(inputs.end(), {file, ShardIndex::path_for(file)});
    // A pattern such as part-* brings the indices along.
    const bool is_index = std::any_of(options.files.begin(), options.files.end(), [&](const std::string& other) {
      return file.ends_with(".shard") && ShardIndex::path_for(other) == file;
    });
    if (!is_index) shards.emplace_back(file);
  }
  check_complete(shards);
  Output output(options.output, inputs);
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

}  // namespace

Command merge_command() {
  const auto options = std::make_shared<MergeOptions>();
  Command command{"merge", "Join the results of --shard into what a single run would have written"};
  command.add(files_argument("shards", "", options->files)).add(output_flag(options->output));
  command.flags[0].help = "Every shard's result, in any order, each with its FILE.shard beside it";
  command.run = [options](Console& console) { merge(*options, console); };
  return command;
}

}  // namespace blindspot
