#include <memory>

#include "core/base/error.hpp"
#include "plugin/api/checkup.hpp"
#include "plugin/api/files.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/render/checkup_text.hpp"

namespace blindspot::cli {

Command doctor_command() {
  const auto sources = std::make_shared<api::SettingSources>();
  const auto asks_sites = std::make_shared<bool>(false);
  Command command{"doctor", "Check the engine and the folders, and say what to do about anything wrong"};
  command.add(switch_flag("--sites", "Also ask Lichess and chess.com one small question each", *asks_sites))
      .add(engine_flags(*sources));
  command.run = [sources, asks_sites](Console& /*console*/) {
    const api::Checkup checkup = api::check_installation(*sources, *asks_sites);
    api::write_file("-", render::checkup_text(checkup));
    if (!checkup.faults.empty()) throw Error("not everything works");
  };
  return command;
}

}  // namespace blindspot::cli
