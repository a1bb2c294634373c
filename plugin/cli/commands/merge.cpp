#include <memory>
#include <string>
#include <vector>

#include "plugin/cli/command.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/shards/shard_merge.hpp"

namespace blindspot::cli {
namespace {

struct MergeOptions {
  std::vector<std::string> files;
  std::string output;
};

}  // namespace

Command merge_command() {
  const auto options = std::make_shared<MergeOptions>();
  Command command{"merge", "Join the results of --shard into what a single run would have written"};
  command.add(files_argument("shards", "", options->files)).add(output_flag(options->output));
  command.flags[0].help = "Every shard's result, in any order, each with its FILE.shard beside it";
  command.run = [options](Console& console) { merge_shards(options->files, options->output, console); };
  return command;
}

}  // namespace blindspot::cli
