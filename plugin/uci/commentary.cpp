#include "plugin/uci/commentary.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/chess/legal_moves.hpp"
#include "core/chess/san.hpp"
#include "core/chess/uci_move.hpp"
#include "core/puzzles/reason.hpp"
#include "core/text.hpp"

namespace blindspot {
namespace {

/// No chance that a model gives is a certainty.
std::string percent(double chance) { return fmt::format("{}%", std::clamp(std::lround(100 * chance), 1L, 99L)); }

std::string last_move_clause(const SearchMemory::LastMove& last) {
  const std::string verdict =
      last.judgement ? fmt::format("{} {}", last.judgement == Judgement::Inaccuracy ? "an" : "a", name(*last.judgement))
      : last.was_best ? "best"
                      : "fine";
  return fmt::format("last move {} was {}{}{}", last.san, verdict, last.reason.empty() ? "" : " that ", last.reason);
}

std::string people_clause(const PositionForecast& forecast, const Position& position) {
  constexpr std::size_t kMostShown = 3;
  std::vector<std::string> shown;
  for (const HumanMove& human : forecast.moves) {
    if (shown.size() == kMostShown || (!shown.empty() && human.chance < 0.03)) break;
    shown.push_back(
        fmt::format("{}{} {}", to_san(position, human.move), human.loses == true ? "?" : "", percent(human.chance)));
  }
  return "people play " + join(shown, ", ");
}

}  // namespace

Commentary comment_on(const CommentarySubject& subject, const HumanModels& models, const SearchMemory& memory) {
  const Position& position = subject.history.current();
  const Trace trace = subject.restricted ? Trace() : subject.trace;
  const bool game_over = !has_legal_move(position);
  const auto last_move = game_over || !trace.empty() ? memory.judge_last_move(subject.history, trace) : std::nullopt;
  Commentary commentary;
  std::vector<std::string> clauses;
  if (game_over) {
    clauses.emplace_back(position.in_check() ? "Checkmate" : "Stalemate");
    if (last_move) clauses.push_back(last_move_clause(*last_move));
    return {join(clauses, "; ")};
  }

  const auto forecast =
      Forecaster(models, subject.history, subject.player, trace, subject.rule).forecast(nullptr, true);
  if (subject.trace.empty()) {
    clauses.emplace_back("No full search yet");
  } else if (const Move best = subject.trace.back().best().move(); subject.restricted) {
    clauses.push_back("Best of the given moves: " + to_san(position, best));
  } else if (forecast.moves.size() == 1) {
    clauses.push_back(fmt::format("Best {}: forced", to_san(position, best)));
  } else {
    const bool only_move = subject.rule.holds(trace.back());
    const std::string miss = percent(forecast.miss->at(subject.player.rating) - forecast.equal_mates);
    const int rating = subject.player.rating;
    clauses.push_back(only_move ? fmt::format("Best {}: only move, {} of players rated {} miss it",
                                              to_san(position, best), miss, rating)
                                : fmt::format("Best {}: has good rivals, miss chance {} at rating {}",
                                              to_san(position, best), miss, rating));
    if (const auto motif = motif_of(subject.history, trace.back().best()); only_move && !motif.empty())
      clauses.push_back("the idea is " + motif);
    commentary.best = best;
    commentary.short_form = fmt::format("{}{} miss", only_move ? "only move, " : "", miss);
  }
  if (last_move) clauses.push_back(last_move_clause(*last_move));
  if (forecast.moves.size() > 1) clauses.push_back(people_clause(forecast, position));
  if (!subject.trace.empty()) {
    clauses.push_back(
        fmt::format("engine settled at ply {}", *depth_held_from(subject.trace, subject.trace.back().best().move())));
  }
  commentary.sentence = join(clauses, "; ");
  for (const HumanMove& human : forecast.moves) {
    commentary.policy_lines.push_back(
        fmt::format("{} N: 0 (P: {:.2f}%)", to_uci(human.move, subject.history.variant()), 100 * human.chance));
  }
  return commentary;
}

}  // namespace blindspot
