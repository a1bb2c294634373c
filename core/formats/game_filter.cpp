#include "core/formats/game_filter.hpp"

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/chess/date.hpp"
#include "core/chess/game.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/provenance.hpp"
#include "core/formats/names.hpp"
#include "core/formats/pgn_lexer.hpp"
#include "core/formats/pgn_parser.hpp"
#include "core/formats/pgn_reader.hpp"

namespace blindspot::formats {
namespace {

bool is_among(std::span<const std::string> names, std::string_view name) {
  const std::string folded = fold_case(name);
  return std::any_of(names.begin(), names.end(), [&](const std::string& known) { return fold_case(known) == folded; });
}

Admission admit_date(const GameFilter& filter, const Game& game) {
  if (!filter.since && !filter.until) return {true};
  const std::string written(written_date(game));
  const auto date = Date::parse(written);
  if (!date && is_blank_tag(written)) return {false, UnclearTag{"there is no date"}};
  if (!date) return {false, UnclearTag{"the date cannot be read", written}};
  const auto fits = [&](const std::string& day) {
    return day >= filter.since && (!filter.until || day <= filter.until);
  };
  // A day that is not known is written 00, and is at least the first.
  std::string earliest = date->earliest;
  replace_all(earliest, ".00", ".01");
  const bool surely_fits = fits(earliest) && fits(date->latest);
  if (date->is_ambiguous) {
    if (!fits(earliest) && !fits(date->latest))
      return {false, UnclearTag{"the date is ambiguous, but fits neither way round", written}};
    return {surely_fits, UnclearTag{surely_fits ? "the date is ambiguous, but fits either way round"
                                                : "the date is ambiguous: its day and month may be either way round",
                                    written}};
  }
  const bool may_fit = date->latest >= filter.since && (!filter.until || earliest <= filter.until);
  if (may_fit && !surely_fits) return {false, UnclearTag{"the date is not exact enough", written}};
  return {surely_fits};
}

Admission admit_speed(const GameFilter& filter, const Game& game) {
  if (filter.speeds.empty()) return {true};
  if (const auto played_at = speed(game)) return {filter.speeds.contains(*played_at)};
  const std::string written(game.tag("TimeControl"));
  return {false, is_blank_tag(written) ? UnclearTag{"there is no time control"}
                                       : UnclearTag{"the time control cannot be read", written}};
}

Admission admit_result(const GameFilter& filter, const Game& game) {
  const auto asks = [&](GameResult result) { return filter.results.contains(result); };
  if (filter.results.empty()) return {true};
  if (!game.is_finished()) {
    if (asks(GameResult::Unfinished)) return {true};
    const std::string written(game.tag("Result"));
    return {false, is_blank_tag(written) || written == "*" ? UnclearTag{"there is no result"}
                                                           : UnclearTag{"the result cannot be read", written}};
  }
  const auto winner = game.winner();
  if (!winner) return {asks(GameResult::Draw)};
  const ByColor<bool> own = filter.sides(game);
  return {asks(winner == Color::White ? GameResult::WhiteWins : GameResult::BlackWins) ||
          (asks(GameResult::Win) && own[*winner]) || (asks(GameResult::Loss) && own[!*winner])};
}

/// The tags, and the first move's comments, whose clock shows the unit of the time control.
Game outline_of(const PgnRecord& record) {
  Game game{record.tags};
  for (const PgnToken& token : record.movetext) {
    auto& moves = game.main_line.moves;
    if (token.kind == PgnToken::Kind::Move && !moves.empty()) break;
    if (token.kind == PgnToken::Kind::Move) moves.emplace_back();
    if (token.kind == PgnToken::Kind::Comment && !moves.empty()) moves[0].comments.push_back(token.text);
  }
  return game;
}

}  // namespace

void GameFilter::check() const {
  if (since && until && since > until) throw UsageError("the first day that is asked for is after the last");
  if (!players.empty() || !opponents.empty()) return;
  if (colour) throw UsageError("a colour is a player's: say whose with --player");
  if (results.contains(GameResult::Win) || results.contains(GameResult::Loss))
    throw UsageError("a win or a loss is a player's: say whose with --player, or ask for 1-0 or 0-1");
}

ByColor<bool> GameFilter::sides(const Game& game) const {
  ByColor<bool> wanted;
  for (const Color side : kColors) {
    wanted[side] = colour.value_or(side) == side && (players.empty() || is_among(players, player_name(game, side))) &&
                   (opponents.empty() || is_among(opponents, player_name(game, !side)));
  }
  return wanted;
}

Admission GameFilter::admit(const PgnRecord& record) const {
  const Game outline = outline_of(record);
  if (sides(outline) == ByColor<bool>{}) return {};
  std::vector<Admission> answers{admit_date(*this, outline), admit_speed(*this, outline)};
  const auto is_plain_no = [](const Admission& answer) { return !answer.is_admitted && !answer.unclear; };
  if (std::any_of(answers.begin(), answers.end(), is_plain_no)) return {};
  if (!results.empty() || !openings.empty()) {
    if (const auto game = parse_game(record)) {
      answers.push_back(admit_result(*this, *game));
      answers.push_back({openings.empty() || openings.holds(game->history())});
    }
    if (std::any_of(answers.begin(), answers.end(), is_plain_no)) return {};
  }
  const auto no =
      std::find_if(answers.begin(), answers.end(), [](const Admission& answer) { return !answer.is_admitted; });
  return no != answers.end() ? *no : answers[0];
}

}  // namespace blindspot::formats
