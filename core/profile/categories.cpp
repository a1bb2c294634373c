#include "core/profile/categories.hpp"

#include <array>

#include "core/chess/exchange.hpp"
#include "core/features/scene.hpp"
#include "core/puzzles/reason.hpp"
#include "core/puzzles/theme_rules.hpp"

namespace blindspot {
namespace {

void add_motifs(const Playout& play, const Scene& scene, Score score, std::vector<PositionKind>& kinds) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kNames{
      {{"fork", "forks"},
       {"pin", "pins"},
       {"skewer", "skewers"},
       {"discoveredAttack", "discovered attacks"},
       {"deflection", "deflections"},
       {"hangingPiece", "free pieces"},
       {"advancedPawn", "pawn breakthroughs"}}};
  const Themes themes = themes_by_rule(play);
  const auto add = [&](bool holds, std::string_view name) {
    if (holds) kinds.push_back({"motif", std::string(name)});
  };
  for (const auto& [theme, name] : kNames) add(themes.contains(theme), name);
  add(score.mates(), "mates");
  add(exchange_value(play.start(), play.ours[0].move) < -1, "sacrifices");
  const Chances& threats = scene.tactics.chances[!play.us];
  const bool takes_nothing = !play.ours[0].victim && !play.start().in_check();
  add(takes_nothing && threats.mate_in_one && !score.mates(), "defences against mate");
  add(takes_nothing && threats.winnable.contains(play.ours[0].from()) && threats.best_gain >= 2,
      "escapes of an attacked piece");
}

void add_kinds_of_move(const Ply& ply, const Scene& scene, std::vector<PositionKind>& kinds) {
  const auto add = [&](bool holds, std::string_view name) {
    if (holds) kinds.push_back({"kind of move", std::string(name)});
  };
  const bool backward = ply.to().seen_by(scene.us).rank() < ply.from().seen_by(scene.us).rank();
  add(scene.is_recapture(ply.move), "recaptures");
  add(ply.victim && !scene.is_recapture(ply.move), "captures");
  add(ply.checks, "checks");
  add(ply.before.in_check(), "ways out of check");
  add(!ply.victim && !ply.checks && !ply.before.in_check(), "quiet moves");
  add(backward, "backward moves");
  add(backward && ply.role == Role::Knight, "backward knight moves");
  add(ply.slides() && ply.to().rank() == ply.from().rank(), "sideways moves");
  add(distance(ply.from(), ply.to()) >= 4, "long moves");
}

}  // namespace

std::vector<PositionKind> kinds_of(const History& history, const Line& best, const Player& player) {
  constexpr std::size_t kPliesRead = 7;  // all that labels keep
  const Playout play(forcing_part(history, std::span(best.pv).first(std::min(best.pv.size(), kPliesRead))));
  const Scene scene(history);
  std::vector<PositionKind> kinds;
  add_motifs(play, scene, best.score, kinds);
  kinds.push_back({"piece", std::string(name(play.ours[0].role)) + " moves"});
  add_kinds_of_move(play.ours[0], scene, kinds);
  kinds.push_back({"phase", "moves in the " + std::string(name(phase_of(history.current())))});
  if (player.clock && player.time_control) {
    const double share = *player.clock / std::max(player.time_control->base, 1);
    kinds.push_back({"clock", share < 0.15  ? "moves in time trouble"
                              : share < 0.5 ? "moves with under half the time left"
                                            : "moves with plenty of time"});
  }
  return kinds;
}

}  // namespace blindspot
