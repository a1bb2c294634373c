#include "plugin/cli/program.hpp"

#include <CLI/CLI.hpp>
#include <csignal>

#include "core/error.hpp"
#include "core/text.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/output.hpp"
#include "plugin/uci/session.hpp"

namespace blindspot {
namespace {

Command all_commands() {
  const auto serve_gui = [](Console& /*console*/) { serve_uci(); };
  return {
      "blindspot",
      "Stockfish says which move is best. Blindspot says whether a person would find it.\n"
      "With no command it is a UCI engine, for a chess GUI.",
      {},
      serve_gui,
      {annotate_command(),
       label_command(),
       predict_command(),
       outcome_command(),
       convert_command(),
       {"train",
        "Train a model",
        {},
        {},
        {train_miss_command(), train_policy_command(), train_mistakes_command(), train_outcome_command()}},
       {"evaluate",
        "Measure a model beside its baselines",
        {},
        {},
        {evaluate_miss_command(), evaluate_policy_command(), evaluate_mistakes_command(), evaluate_outcome_command()}},
       cache_command(),
       {"uci", "Run as a UCI engine", {}, serve_gui}}};
}

void declare(CLI::App& app, const Flag& flag) {
  if (flag.takes == Flag::Takes::Nothing) {
    app.add_flag_callback(
           flag.name, [&flag] { flag.set(""); }, flag.help)
        ->group(flag.group);
    return;
  }
  const auto set_each = [&flag](const CLI::results_t& values) {
    try {
      for (const std::string& value : values) flag.set(value);
    } catch (const UsageError& error) {
      throw UsageError(flag.name + ": " + error.what());
    }
    return true;
  };
  CLI::Option* option = app.add_option(flag.name, set_each, flag.help)->type_name(flag.placeholder)->group(flag.group);
  option->multi_option_policy(flag.takes == Flag::Takes::One ? CLI::MultiOptionPolicy::TakeLast
                                                             : CLI::MultiOptionPolicy::TakeAll);
  if (flag.takes == Flag::Takes::Many) option->expected(1, -1)->allow_extra_args();
  if (!flag.name.starts_with('-')) option->required();
}

void declare(CLI::App& app, const Command& command) {
  for (const Flag& flag : command.flags) declare(app, flag);
  for (const Command& inner : command.subcommands) declare(*app.add_subcommand(inner.name, inner.help), inner);
  if (!command.subcommands.empty()) app.require_subcommand(command.run ? 0 : 1, 1);
}

const Command& chosen(const CLI::App& app, const Command& command) {
  for (const Command& inner : command.subcommands) {
    if (app.got_subcommand(inner.name)) return chosen(*app.get_subcommand(inner.name), inner);
  }
  return command;
}

}  // namespace

ExitStatus run_program(int argc, const char* const* argv) {
  // A closed pipe or a file size limit becomes an error from the write, which we can explain or survive.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  Console console;
  const Command root = all_commands();
  CLI::App app(root.help, root.name);
  try {
    app.set_version_flag("--version", "Blindspot " BLINDSPOT_VERSION);
    declare(app, root);
    app.parse(argc, argv);
    chosen(app, root).run(console);
    return console.refusals() == 0 ? ExitStatus::Done : ExitStatus::SomeRefused;
  } catch (const CLI::ParseError& error) {
    if (app.exit(error) == 0) return ExitStatus::Done;
    std::vector<std::string> names;
    for (const Command& command : chosen(app, root).subcommands) names.push_back(command.name);
    if (!names.empty()) console.note("choose one of: " + join(names, ", "));
    return ExitStatus::WrongUsage;
  } catch (const ReaderGone&) {
    return ExitStatus::Failed;
  } catch (const UsageError& error) {
    console.note(error.what());
    return ExitStatus::WrongUsage;
  } catch (const std::exception& error) {
    console.note(error.what());
    return ExitStatus::Failed;
  }
}

}  // namespace blindspot
