#include "plugin/uci/commentary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "core/analysis/judgement.hpp"
#include "core/analysis/search.hpp"
#include "core/base/text.hpp"
#include "core/chess/position.hpp"
#include "core/chess/san.hpp"
#include "core/chess/uci_move.hpp"
#include "core/explain/explained_line.hpp"
#include "core/explain/idea_wording.hpp"
#include "core/explain/wording.hpp"
#include "core/human/forecaster.hpp"
#include "core/review/move_review.hpp"

namespace blindspot::uci {
namespace {

/// No chance that a model gives is a certainty.
std::string percent(double chance) { return fmt::format("{}%", std::clamp(std::lround(100 * chance), 1L, 99L)); }

std::string verdict_on(const review::MoveReview& move) {
  const auto judgement = move.labels.judgement;
  if (!judgement) return move.played == move.best().move() ? "best" : "fine";
  return fmt::format("{} {}", judgement == analysis::Judgement::Inaccuracy ? "an" : "a", name(*judgement));
}

std::string last_move_clause(const review::MoveReview& move) {
  const std::string clause = fmt::format("last move {} was {}", to_san(move.position, move.played), verdict_on(move));
  return move.labels.judgement && move.why ? clause + " that " + explain::reason_in_words(*move.why) : clause;
}

std::string people_clause(const human::PositionForecast& forecast, const Position& position) {
  constexpr std::size_t kMostShown = 3;
  std::vector<std::string> shown;
  for (const human::HumanMove& human : forecast.moves) {
    if (shown.size() == kMostShown || (!shown.empty() && human.chance < 0.03)) break;
    shown.push_back(
        fmt::format("{}{} {}", to_san(position, human.move), human.loses == true ? "?" : "", percent(human.chance)));
  }
  return "people play " + join(shown, ", ");
}

}  // namespace

Commentary comment_on(const api::PositionReport& report) {
  const Position& position = report.history.current();
  const auto& [history, player, iterations, restricted, only_move, forecast, last_move, other_choice, refuted] = report;
  Commentary commentary;
  std::vector<std::string> clauses;
  if (forecast.moves.empty()) {
    clauses.emplace_back(position.in_check() ? "Checkmate" : "Stalemate");
    if (last_move) clauses.push_back(last_move_clause(*last_move));
    return {join(clauses, "; ")};
  }

  if (refuted) {
    clauses.push_back(fmt::format("The engine's {} allows mate in {}, starting with {}",
                                  to_san(position, refuted->move()), -*refuted->score.mate(),
                                  to_san(position.after(refuted->move()), refuted->pv[1])));
  } else if (other_choice) {
    clauses.push_back("The engine chooses " + to_san(position, *other_choice));
    if (!iterations.empty())
      clauses.push_back("its last full iteration preferred " + to_san(position, iterations.back().best().move()));
  } else if (iterations.empty()) {
    clauses.emplace_back("No full search yet");
  } else if (const Move best = iterations.back().best().move(); restricted) {
    clauses.push_back("Best of the given moves: " + to_san(position, best));
  } else if (forecast.moves.size() == 1) {
    clauses.push_back(fmt::format("Best {}: forced", to_san(position, best)));
  } else {
    const std::string miss = percent(forecast.miss->at(player.rating) - forecast.equal_mates);
    const int rating = player.rating;
    clauses.push_back(only_move ? fmt::format("Best {}: only move, {} of players rated {} miss it",
                                              to_san(position, best), miss, rating)
                                : fmt::format("Best {}: has good rivals, miss chance {} at rating {}",
                                              to_san(position, best), miss, rating));
    const auto line =
        only_move ? explain::explain_best(history, iterations.back().best(), {}) : explain::ExplainedLine();
    if (line.idea) clauses.push_back("it " + explain::aim_in_words(line));
    if (const Move searched = iterations.rbegin()[1].best().move(); searched != best)
      clauses.push_back("the engine prefers " + to_san(position, searched));
    commentary.best = best;
    commentary.short_form = fmt::format("{}{} miss", only_move ? "only move, " : "", miss);
  }
  if (last_move) clauses.push_back(last_move_clause(*last_move));
  if (forecast.moves.size() > 1) clauses.push_back(people_clause(forecast, position));
  if (!iterations.empty() && !other_choice && !refuted) {
    clauses.push_back(fmt::format("engine settled at ply {}",
                                  *analysis::depth_held_from(iterations, iterations.back().best().move())));
  }
  commentary.sentence = join(clauses, "; ");
  for (const human::HumanMove& human : forecast.moves) {
    commentary.policy_lines.push_back(
        fmt::format("{} N: 0 (P: {:.2f}%)", to_uci(human.move, history.variant()), 100 * human.chance));
  }
  return commentary;
}

}  // namespace blindspot::uci
