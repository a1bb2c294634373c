#include "plugin/cli/program.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <exception>
#include <string>
#include <string_view>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "plugin/api/environment.hpp"
#include "plugin/api/files.hpp"
#include "plugin/api/resources.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/reading_flags.hpp"
#include "plugin/cli/self_description.hpp"

namespace blindspot::cli {
namespace {

void complete(Command& command) {
  add_reading_flags(command);
  for (Command& inner : command.subcommands) complete(inner);
}

Command all_commands(const FrontEnds& others) {
  const auto describe = [&others](std::string (*text_of)(const Command&)) {
    return [text_of, &others](Console& /*console*/) { api::write_file("-", text_of(all_commands(others))); };
  };
  const auto serve_gui = [&others](Console& /*console*/) { others.serve_uci(); };
  Command root{"blindspot",
               "Stockfish says which move is best. Blindspot says whether a person would find it.\n"
               "With no command it is a UCI engine, for a chess GUI.",
               {},
               serve_gui,
               {serve_command(others.serve_app),
                annotate_command(),
                position_command(),
                fetch_command(),
                profile_command(),
                drill_command(),
                rating_command(),
                openings_command(),
                prepare_command(),
                coach_command(),
                label_command(),
                {"puzzles",
                 "Rate, mine or audit puzzles",
                 {},
                 {},
                 {puzzles_rate_command(), puzzles_mine_command(), puzzles_audit_command()}},
                rank_command(),
                cluster_command(),
                predict_command(),
                outcome_command(),
                convert_command(),
                merge_command(),
                cache_command(),
                doctor_command(),
                {"help",
                 "Write the manual page, or the completion for a shell",
                 {},
                 {},
                 {{"man", "The manual page", {}, describe(manual_page)},
                  {"bash", "Completion for bash", {}, describe(bash_completion)}}},
                {"uci", "Run as a UCI engine", {}, serve_gui}}};
  const auto merge = std::find_if(root.subcommands.begin(), root.subcommands.end(),
                                  [](const Command& command) { return command.name == "merge"; });
  std::vector<Command> more = others.commands ? others.commands() : std::vector<Command>{{"train", "Train a model"}};
  for (Command& command : more) {
    if (command.name == "train") command.subcommands.insert(command.subcommands.begin(), train_player_command());
  }
  root.subcommands.insert(merge, more.begin(), more.end());
  complete(root);
  return root;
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

ExitStatus run_program(int argc, const char* const* argv, const FrontEnds& others) {
  api::prepare_standard_streams();
  Console console;
  const Command root = all_commands(others);
  CLI::App app(root.help, root.name);
  try {
    constexpr std::array<std::string_view, 4> kLabCommands{"train", "evaluate", "experiments", "lessons"};
    const std::string_view first = argc > 1 ? argv[1] : "";
    const std::string_view second = argc > 2 ? argv[2] : "";
    const bool is_for_a_player = first == "train" && (second == "player" || second.empty() || second.starts_with('-'));
    if (!others.commands && !is_for_a_player && std::count(kLabCommands.begin(), kLabCommands.end(), first) > 0)
      throw UsageError(std::string(first) + (first == "train" ? " " + std::string(second) : "") +
                       " is left out of this build; Blindspot for Linux has it");
    app.allow_windows_style_options(false);  // or a path from the root would be a flag
    app.set_version_flag("--version", "Blindspot " + std::string(api::version()));
    declare(app, root);
    app.parse(argc, argv);
    const Command& command = chosen(app, root);
    if (command.reading) console.read_with(*command.reading);
    command.run(console);
    return console.refusals() == 0 ? ExitStatus::Done : ExitStatus::SomeRefused;
  } catch (const CLI::ParseError& error) {
    if (app.exit(error) == 0) return ExitStatus::Done;
    std::vector<std::string> names;
    for (const Command& command : chosen(app, root).subcommands) names.push_back(command.name);
    if (!names.empty()) console.note("choose one of: " + join(names, ", "));
    return ExitStatus::WrongUsage;
  } catch (const api::ReaderGone&) {
    return ExitStatus::Failed;
  } catch (const UsageError& error) {
    console.note(error.what());
    return ExitStatus::WrongUsage;
  } catch (const std::exception& error) {
    console.note(error.what());
    return ExitStatus::Failed;
  }
}

}  // namespace blindspot::cli
