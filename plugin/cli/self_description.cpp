#include "plugin/cli/self_description.hpp"

#include <fmt/core.h>

#include <string_view>
#include <vector>

#include "core/base/text.hpp"
#include "plugin/api/resources.hpp"

namespace blindspot::cli {
namespace {

std::string roff(std::string_view text) {
  std::string escaped = printable(text);
  replace_all(escaped, "\\", "\\e");
  replace_all(escaped, "-", "\\-");
  replace_all(escaped, "`", "'");
  return "\\&" + escaped + '\n';
}

std::string flag_entry(const Flag& flag) {
  return ".TP\n.B " + roff(flag.name.starts_with('-') ? flag.name + ' ' + flag.placeholder : flag.name) +
         roff(flag.help);
}

void add_manual(const Command& command, const std::string& words, std::string& commands, std::string& engine_flags) {
  if (command.subcommands.empty()) {
    commands += ".SS " + roff(words) + roff(command.help + '.');
    std::string shared;
    for (const Flag& flag : command.flags) (flag.group == "Engine" ? shared : commands) += flag_entry(flag);
    if (!shared.empty()) {
      commands += ".PP\nIt also takes the ENGINE FLAGS.\n";
      engine_flags = shared;
    }
  }
  for (const Command& inner : command.subcommands) add_manual(inner, words + ' ' + inner.name, commands, engine_flags);
}

void add_completion(const Command& command, const std::string& words, std::string& cases) {
  std::vector<std::string> offers;
  for (const Command& inner : command.subcommands) {
    add_completion(inner, words + inner.name + ' ', cases);
    offers.push_back(inner.name);
  }
  for (const Flag& flag : command.flags) {
    for (const auto name : split(flag.name, ',')) {
      if (name.starts_with('-')) offers.emplace_back(name);
    }
    if (flag.placeholder.find('|') != std::string::npos)
      cases += fmt::format("    \"{}\"*\"{} \") offers=\"{}\" ;;\n", words, flag.name,
                           join(split(flag.placeholder, '|'), " "));
  }
  const bool takes_files = command.subcommands.empty();
  cases += fmt::format("    \"{}\"*) {}offers=\"{} --help\" ;;\n", words, takes_files ? "[[ $2 == -* ]] && " : "",
                       join(offers, " "));
}

}  // namespace

std::string manual_page(const Command& root) {
  std::string commands;
  std::string engine_flags;
  add_manual(root, root.name, commands, engine_flags);
  return fmt::format(
      ".TH BLINDSPOT 1 \"\" \"Blindspot {}"
      "\"\n.SH NAME\nblindspot \\- chess analysis that says whether a person would find the move\n"
      ".SH SYNOPSIS\n.B blindspot\n[COMMAND] [FILE...] [FLAG...]\n.SH DESCRIPTION\n{}.SH "
      "COMMANDS\n{}.SH ENGINE FLAGS\n{}"
      ".SH EXIT STATUS\n0 done; 1 failed; 2 wrong usage; 3 done, but some records were refused.\n"
      ".SH FILES\n.TP\n~/.config/blindspot/config.toml\nYour "
      "settings.\n.TP\n~/.cache/blindspot/searches.sqlite\nThe cache of searches.\n"
      ".SH SEE ALSO\nThe manual, in share/doc/blindspot.\n",
      api::version(), roff(root.help), commands, engine_flags);
}

std::string bash_completion(const Command& root) {
  std::string cases;
  add_completion(root, "", cases);
  return fmt::format(
      "_blindspot() {{\n  local offers=\"\"\n  case \"${{COMP_WORDS[*]:1:COMP_CWORD-1}} \" in\n{}  esac\n"
      "  mapfile -t COMPREPLY < <(compgen -W \"$offers\" -- \"$2\")\n}}\ncomplete -o default -F _blindspot blindspot\n",
      cases);
}

}  // namespace blindspot::cli
