#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "core/base/error.hpp"
#include "engine_bridge/os/system.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/cli/commands.hpp"

namespace blindspot::cli {
namespace {

struct ServeOptions {
  std::optional<int> port;
  bool no_open = false;
  std::string data = os::data_folder().string();
  api::SettingSources sources;
};

}  // namespace

Command serve_command(const ServeApp& serve) {
  const auto options = std::make_shared<ServeOptions>();
  Command command{"serve", "Open the app in your browser"};
  command
      .add(number_flag("--port", "The port on this computer (8642, if it is free); 0 takes a free one", 0, 65535,
                       options->port))
      .add(switch_flag("--no-open", "Only print the address", options->no_open))
      .add(text_flag("--data", "DIR", "Where your games and progress are kept", options->data))
      .add(setting_flags("rating.", options->sources))
      .add(engine_flags(options->sources));
  command.run = [options, serve](Console& /*console*/) {
    if (options->data.empty()) throw UsageError("you have no home folder, so give one for your games with --data");
    serve(api::load_config(options->sources), options->data, options->port, !options->no_open);
  };
  return command;
}

}  // namespace blindspot::cli
