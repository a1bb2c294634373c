#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <set>

#include "core/text.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/shard_output.hpp"

namespace blindspot {
namespace {

struct MergeOptions {
  std::vector<std::string> files;
  std::string output;
};

/// One shard's result, read piece by piece and checked against its index.
class ShardReader {
 public:
  explicit ShardReader(std::string file)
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

  /// False at the end.
  bool advance() {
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

  std::string path;
  std::size_t number = 0;
  std::size_t count = 0;
  std::string batch;
  std::size_t refusals = 0;
  // The current piece.
  std::size_t index = 0;
  std::string key;
  std::string text;

 private:
  void require(bool holds) const {
    if (!holds || !index_ || !result_)
      throw IoError(fmt::format("{} does not match {}; run that shard again", path, ShardIndex::path_for(path)));
  }

  std::ifstream result_;
  std::ifstream index_;
  std::size_t unread_ = 0;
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
