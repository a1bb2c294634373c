#include "core/study/profile/categories.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <string_view>
#include <utility>

#include "core/analysis/move_query.hpp"
#include "core/analysis/score.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/square.hpp"
#include "core/explain/forcing_part.hpp"
#include "core/tactics/exchange.hpp"
#include "core/tactics/playout.hpp"
#include "core/tactics/position_context.hpp"
#include "core/tactics/theme_rules.hpp"
#include "core/tactics/threats.hpp"

namespace blindspot::study {
namespace {

void add_motifs(const tactics::Playout& play, const tactics::PositionContext& context, analysis::Score score,
                std::vector<PositionKind>& kinds) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kNames{
      {{"fork", "forks"},
       {"pin", "pins"},
       {"skewer", "skewers"},
       {"discoveredAttack", "discovered attacks"},
       {"deflection", "deflections"},
       {"hangingPiece", "free pieces"},
       {"advancedPawn", "pawn breakthroughs"}}};
  const tactics::Themes themes = tactics::themes_by_rule(play);
  const auto add = [&](bool holds, std::string_view name) {
    if (holds) kinds.push_back({"motif", std::string(name)});
  };
  for (const auto& [theme, name] : kNames) add(themes.contains(theme), name);
  add(score.mates(), "mates");
  add(tactics::exchange_value(play.start(), play.ours[0].move) < -1, "sacrifices");
  const tactics::Threats& threats = context.tactics.threats[!play.us];
  const bool takes_nothing = !play.ours[0].victim && !play.start().in_check();
  add(takes_nothing && threats.mate_in_one && !score.mates(), "defences against mate");
  add(takes_nothing && threats.winnable.contains(play.ours[0].from()) && threats.best_gain >= 2,
      "escapes of an attacked piece");
}

void add_kinds_of_move(const tactics::PlayedMove& ply, const tactics::PositionContext& context,
                       std::vector<PositionKind>& kinds) {
  const auto add = [&](bool holds, std::string_view name) {
    if (holds) kinds.push_back({"kind of move", std::string(name)});
  };
  const bool backward = ply.to().seen_by(context.us).rank() < ply.from().seen_by(context.us).rank();
  add(context.is_recapture(ply.move), "recaptures");
  add(ply.victim && !context.is_recapture(ply.move), "captures");
  add(ply.checks, "checks");
  add(ply.before.in_check(), "ways out of check");
  add(!ply.victim && !ply.checks && !ply.before.in_check(), "quiet moves");
  add(backward, "backward moves");
  add(backward && ply.role == Role::Knight, "backward knight moves");
  add(ply.slides() && ply.to().rank() == ply.from().rank(), "sideways moves");
  add(distance(ply.from(), ply.to()) >= 4, "long moves");
}

}  // namespace

std::vector<PositionKind> kinds_of(const History& history, const analysis::Line& best, const Player& player) {
  const tactics::Playout play(
      explain::forcing_part(history, std::span(best.pv).first(std::min(best.pv.size(), analysis::kLabelLinePlies))));
  const tactics::PositionContext context(history);
  std::vector<PositionKind> kinds;
  add_motifs(play, context, best.score, kinds);
  kinds.push_back({"piece", std::string(name(play.ours[0].role)) + " moves"});
  add_kinds_of_move(play.ours[0], context, kinds);
  kinds.push_back({"phase", "moves in the " + std::string(name(tactics::phase_of(history.current())))});
  if (player.clock && player.time_control) {
    const double share = *player.clock / std::max(player.time_control->base, 1);
    kinds.push_back({"clock", share < 0.15  ? "moves in time trouble"
                              : share < 0.5 ? "moves with under half the time left"
                                            : "moves with plenty of time"});
  }
  return kinds;
}

}  // namespace blindspot::study
