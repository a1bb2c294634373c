#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/error.hpp"
#include "plugin/api/environment.hpp"
#include "plugin/api/models.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/cli/commands.hpp"

namespace blindspot::cli {
namespace {

struct ServeOptions {
  std::optional<int> port;
  bool no_open = false;
  std::string data = api::data_folder().string();
  std::vector<std::string> models;
  api::SettingSources sources;
};

void run_app(const ServeOptions& options, const ServeApp& serve) {
  if (options.data.empty()) throw UsageError("you have no home folder, so give one for your games with --data");
  api::Config config = api::load_config(options.sources);
  config.models = options.models;
  api::ModelSet(config.models).expect_only(api::ModelSet::profile_kinds());
  serve(std::move(config), options.data, options.port, !options.no_open);
}

}  // namespace

Command serve_command(const ServeApp& serve) {
  const auto options = std::make_shared<ServeOptions>();
  Command command{"serve", "Open the app in your browser"};
  command
      .add(number_flag("--port", "The port on this computer (8642, if it is free); 0 takes a free one", 0, 65535,
                       options->port))
      .add(switch_flag("--no-open", "Only print the address", options->no_open))
      .add(text_flag("--data", "DIR", "Where your games and progress are kept", options->data))
      .add(model_flag(options->models))
      .add(setting_flags("rating.", options->sources))
      .add(engine_flags(options->sources));
  command.run = [options, serve](Console& /*console*/) {
    try {
      run_app(*options, serve);
    } catch (const Error& error) {
      if (!options->no_open && !api::errors_go_to_terminal())
        api::notify_desktop(std::string("The app cannot run: ") + error.what());
      throw;
    }
  };
  return command;
}

}  // namespace blindspot::cli
