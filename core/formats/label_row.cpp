#include "core/formats/label_row.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/analysis/score.hpp"
#include "core/analysis/search.hpp"
#include "core/base/text.hpp"
#include "core/chess/clocks.hpp"
#include "core/chess/fen.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/player.hpp"
#include "core/chess/position.hpp"
#include "core/chess/time_control.hpp"
#include "core/chess/uci_move.hpp"

namespace blindspot::formats {
namespace {

/// Mate in n is written as this less n.
constexpr int kMateScore = 10'000;
constexpr int kLargestCentipawns = 9'000;

std::string score_cell(analysis::Score score) {
  const auto mate = score.mate();
  return std::to_string(!mate       ? score.clamped(kLargestCentipawns)
                        : *mate > 0 ? kMateScore - *mate
                                    : -kMateScore - *mate);
}

std::optional<analysis::Score> parse_score(std::string_view cell) {
  const auto number = parse_decimal(cell);
  if (!number || std::abs(*number) > 100'000) return std::nullopt;
  const auto score = static_cast<int>(*number);
  if (std::abs(score) <= kLargestCentipawns || std::abs(score) >= kMateScore) return analysis::Score::centipawns(score);
  return analysis::Score::mate_in(score > 0 ? kMateScore - score : -kMateScore - score);
}

bool is_unknown(std::string_view cell) {
  const std::string lower = to_lower(cell);
  return lower.empty() || lower == "?" || lower == "na" || lower == "n/a" || lower == "nan" || lower == "null";
}

Problem bad_cell(const CsvReader::Row& row, std::string_view column, std::string_view wanted) {
  return {fmt::format("{} is {}, not {}", column, in_quotes(row[column]), wanted)};
}

/// The tag if it is in the standard's form, which counts seconds.
std::string time_control_cell(const Game& game) {
  const auto control = time_control_of(game);
  if (!control) return "";
  const std::string_view tag = game.tag("TimeControl");
  const bool is_standard =
      tag.find_first_not_of("0123456789.+-/: ") == std::string_view::npos && TimeControl::parse(tag) == control;
  return is_standard ? std::string(tag) : fmt::format("{}+{}", control->base, control->increment);
}

}  // namespace

std::string label_header() {
  return "index,ply,fen,moves,rating,time_control,clock,best,line,score,second_score,played,missed,"
         "position,engine_depth,judgement,site,date\n";
}

std::string label_line(std::size_t index, const Game& game, const analysis::GameAnalysis& analysis, std::size_t ply,
                       int rating) {
  const Variant variant = analysis.history.variant();
  const analysis::Search& search = analysis.searches[ply];
  const analysis::Line& best = search.deepest().best();
  const analysis::MoveLabels& labels = analysis.labels[ply];
  const auto clock = clock_before(game, ply);
  const bool usual_start = analysis.history.starts_as_usual() && variant == Variant::Standard;
  return csv_line(std::vector<std::string>{
      std::to_string(index), std::to_string(ply + 1), usual_start ? "" : to_fen(game.start, variant),
      to_uci(analysis.history.moves().first(ply), variant), std::to_string(rating), time_control_cell(game),
      clock ? fmt::format("{}", std::round(*clock * 10) / 10) : "", to_uci(best.move(), variant),
      to_uci(std::span(best.pv).first(std::min(best.pv.size(), analysis::kLabelLinePlies)), variant),
      score_cell(best.score), score_cell(search.deepest().lines[1].score), to_uci(analysis.played(ply), variant),
      labels.missed ? "1" : "0", to_fen(analysis.positions[ply], variant),
      std::to_string(*analysis::depth_held_from(search.iterations, best.move())),
      std::string(labels.judgement ? name(*labels.judgement) : ""), std::string(game.tag("Site")),
      date_of(game).value_or("")});
}

Expected<analysis::MoveQuery> parse_query(const CsvReader::Row& row, std::string_view move_column) {
  auto history = History::parse(is_unknown(row["fen"]) ? "" : row["fen"], row["moves"]);
  if (!history) return history.failure();
  const auto best = parse_uci(history->current(), row[move_column]);
  if (!best) return Problem{fmt::format("{}: {}", move_column, best.cause())};

  const auto rating = parse_decimal(row["rating"]);
  if (!rating || *rating < 100 || *rating > 4000) return bad_cell(row, "rating", "a plain number from 100 to 4000");
  Player player{static_cast<int>(std::lround(*rating))};
  player.early_pool = is_from_early_pool(row["site"], row["date"]);
  if (!is_unknown(row["time_control"])) {
    player.time_control = TimeControl::parse(row["time_control"]);
    if (!player.time_control) return bad_cell(row, "time_control", "seconds and increment such as 600+5");
  }
  if (!is_unknown(row["clock"]) && row["clock"] != "-") {
    player.clock = parse_decimal(row["clock"]);
    if (!player.clock || *player.clock < 0) return bad_cell(row, "clock", "plain seconds such as 95 or 95.5");
  }
  return analysis::MoveQuery{std::move(*history), player, *best};
}

Expected<analysis::DeepView> parse_deep_view(const CsvReader::Row& row, const analysis::MoveQuery& query) {
  analysis::DeepView view;
  Position position = query.history.current();
  for (const auto word : words(row["line"])) {
    const auto move = parse_uci(position, word);
    if (!move) return Problem{"line: " + move.cause()};
    view.line.push_back(*move);
    position.play(*move);
  }
  if (view.line.empty() || view.line.front() != query.best) return Problem{"line does not start with best"};
  const auto score = parse_score(row["score"]);
  const auto second_score = parse_score(row["second_score"]);
  if (!score || !second_score) return bad_cell(row, score ? "second_score" : "score", "a plain number of centipawns");
  view.score = *score;
  view.second_score = *second_score;
  return view;
}

Expected<bool> parse_missed(std::string_view text) {
  const std::string cell = to_lower(text);
  if (parse_decimal(cell) == 1 || cell == "true") return true;
  if (parse_decimal(cell) == 0 || cell == "false") return false;
  return Problem{fmt::format("missed is {}, not 0 or 1", in_quotes(text))};
}

}  // namespace blindspot::formats
