#include "core/formats/epd.hpp"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "core/base/text.hpp"
#include "core/chess/fen.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/position.hpp"
#include "core/chess/san.hpp"
#include "core/chess/square.hpp"

namespace blindspot::formats {
namespace {

using Operations = std::map<std::string, std::string, std::less<>>;

/// A backslash before a quote is meant as itself, as in "C:\", if a string would otherwise stay open.
bool uses_escapes(std::string_view text) {
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') quoted = !quoted;
    if (quoted && text[at] == '\\') ++at;
  }
  return !quoted;
}

Operations parse_operations(std::string_view text) {
  const bool has_escapes = uses_escapes(text);
  Operations operations;
  std::string operation;
  bool quoted = false;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    const std::string_view rest = text.substr(at);
    if (quoted && has_escapes && (rest.starts_with("\\\"") || rest.starts_with("\\\\"))) {
      operation += text[++at];
      continue;
    }
    const bool ends =
        at == text.size() || (!quoted && (text[at] == ';' || (text[at] == '#' && (at == 0 || is_space(text[at - 1])))));
    if (!ends) {
      quoted = quoted != (text[at] == '"');
      if (text[at] != '"') operation += text[at];
      continue;
    }
    const std::string_view whole = trim(operation);
    const std::size_t gap = std::min(whole.find_first_of(" \t"), whole.size());
    operations.emplace(to_lower(whole.substr(0, gap)), trim(whole.substr(gap)));
    operation.clear();
    if (at < text.size() && text[at] == '#') break;
  }
  return operations;
}

/// Numbered or not, in SAN or UCI.
Expected<std::vector<Move>> parse_moves(Position position, std::string_view text) {
  std::vector<Move> moves;
  for (std::string_view word : words(text)) {
    if (const std::size_t dot = word.rfind('.'); dot != std::string_view::npos && is_digit(word[0]))
      word.remove_prefix(dot + 1);
    word = word.substr(0, word.find_last_not_of("!?,") + 1);
    if (word.empty()) continue;
    const auto move = parse_san(position, word);
    if (!move) return move.failure();
    if (move->is_null()) return Problem{"a solution cannot pass"};
    position.play(moves.emplace_back(*move));
  }
  return moves;
}

/// The moves that stand straight behind a FEN, where an operation would; empty if there are none.
std::string_view bare_moves_in(std::string_view text) {
  text = trim(text.substr(0, std::min(text.find_first_of(";\""), text.find(" #"))));
  const auto all = words(text);
  if (all.empty()) return {};
  // An operation's name is in small letters, and only a comment's ends in a digit: c0 to c9.
  const std::string_view first = all[0].substr(0, all[0].find_last_not_of("!?+#,") + 1);
  const bool is_comment = first.size() == 2 && first[0] == 'c';
  const bool is_move =
      first.starts_with("O-O") || first.ends_with('.') ||
      (first.size() > 1 && (Square::parse(first.substr(first.size() - 2)) || first[first.size() - 2] == '='));
  return is_move && !is_comment ? text : std::string_view();
}

/// A spreadsheet puts a line in quotes, and doubles those within.
std::string unquoted(std::string_view line) {
  const bool is_quoted = line.size() > 1 && line.starts_with('"') && line.ends_with('"');
  std::string text(is_quoted ? line.substr(1, line.size() - 2) : line);
  if (is_quoted) replace_all(text, "\"\"", "\"");
  replace_all(text, "\u00A0", " ");
  return text;
}

}  // namespace

bool starts_like_fen(std::string_view text) {
  const auto all = words(text.substr(0, 200));
  return !all.empty() && std::count(all[0].begin(), all[0].end(), '/') >= 5 &&
         all[0].find_first_of(":.,;|") == std::string_view::npos;
}

Expected<PositionRecord> parse_epd(std::string_view line) {
  const std::string text = unquoted(trim(line));
  const std::string_view head = std::string_view(text).substr(0, text.find_first_of(";#,"));
  auto fields = words(head);
  if (fields.empty()) return Problem{"the line has no FEN"};
  const auto is_count = [](std::string_view word) { return is_digit(word[0]) || (word.size() > 1 && word[0] == '-'); };
  std::size_t count = std::min<std::size_t>(fields.size(), 4);
  while (count < std::min<std::size_t>(fields.size(), 6) && is_count(fields[count])) ++count;
  fields.resize(count);
  const std::string_view rest = std::string_view(text).substr(fields.back().end() - text.data());
  Operations operations = parse_operations(rest);
  if (const auto moves = bare_moves_in(rest); !moves.empty()) operations.try_emplace("pv", moves);
  if (operations.contains("moves")) return Problem{"moves behind a FEN are not read; give a solution as pv"};
  if (count == 4) {
    fields.emplace_back(operations.try_emplace("hmvc", "0").first->second);
    fields.emplace_back(operations.try_emplace("fmvn", "1").first->second);
  }

  PositionRecord record;
  record.fen = join(fields, " ");
  record.cells = {{"id", operations["id"]}};
  record.text = std::string(trim(line)) + '\n';
  const auto position = parse_fen(record.fen);
  if (!position) return position.failure();
  record.board = position->board();
  record.puzzle.history = History(*position);
  record.stated_mate = parse_number<std::size_t>(operations["dm"]);
  for (const std::string_view word : words(operations["bm"])) {
    const auto move = parse_moves(*position, word);
    if (!move) return Problem{"bm: " + move.cause()};
    if (!move->empty() && std::count(record.best_moves.begin(), record.best_moves.end(), move->front()) == 0)
      record.best_moves.push_back(move->front());
  }
  auto solution = parse_moves(*position, operations["pv"]);
  if (!solution) return Problem{"pv: " + solution.cause()};
  record.solution_is_partial = solution->empty() && !record.best_moves.empty();
  record.puzzle.solution = record.solution_is_partial ? std::vector{record.best_moves[0]} : std::move(*solution);
  return record;
}

}  // namespace blindspot::formats
