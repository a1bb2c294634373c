#include "core/puzzles/puzzle_inputs.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "core/analysis/stopping_rule.hpp"
#include "core/chess/attacks.hpp"
#include "core/chess/bitboard.hpp"
#include "core/chess/board.hpp"
#include "core/chess/history.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"
#include "core/chess/square.hpp"
#include "core/features/raw_moves.hpp"
#include "core/features/situation.hpp"
#include "core/human/move_policy.hpp"
#include "core/learn/probability.hpp"
#include "core/tactics/exchange.hpp"
#include "core/tactics/mate_patterns.hpp"
#include "core/tactics/pins.hpp"
#include "core/tactics/position_context.hpp"
#include "core/tactics/threats.hpp"

namespace blindspot::puzzles {
namespace {

constexpr std::array kRatings{900, 1500, 2000, 2500};
constexpr std::size_t kMiddling = 1;
constexpr std::array<std::string_view, 4> kChanceNames{"at_900", "at_1500", "at_2000", "at_2500"};
/// No real solution is longer, and a whole game given as one should not take long.
constexpr std::size_t kMostMovesDescribed = 16;

double log_of(double chance) { return std::log(chance + 1e-4); }

/// One of the solver's moves as a person meets it.
struct Step {
  std::array<double, kRatings.size()> log_chances{};
  double log_reply_chance = 0;
  learn::Features features;
};

/// Solvers try checks and captures first, so what counts is how many others there are, and how good they look.
void add_rivals(const human::Policy::View& view, const human::MoveOdds& odds, std::size_t chosen,
                learn::Features& features) {
  const Position& position = view.context().position;
  std::array<int, 2> counts{};
  std::array<double, 2> chances{};
  std::size_t rival = chosen;
  for (std::size_t at = 0; at < view.moves().size(); ++at) {
    if (at == chosen) continue;
    if (rival == chosen || odds.played[at] > odds.played[rival]) rival = at;
    const std::array is_kind{position.after(view.moves()[at]).in_check(),
                             position.victim(view.moves()[at]).has_value()};
    for (std::size_t kind = 0; kind < 2; ++kind) {
      counts[kind] += is_kind[kind] ? 1 : 0;
      chances[kind] += is_kind[kind] ? odds.played[at] : 0;
    }
  }
  features.add("moves", view.moves().size());
  features.add("other_checks", counts[0]);
  features.add("other_captures", counts[1]);
  features.add("other_checks_chance", std::sqrt(chances[0]) * 3);
  features.add("other_captures_chance", std::sqrt(chances[1]) * 3);
  const tactics::PlayedMove other(position, view.moves()[rival]);
  features.add("rival_chance", log_of(odds.played[rival]));
  features.add("rival_looks_bad", learn::logit(odds.mistaken[rival]));
  features.add("rival_checks", other.checks);
  features.add("rival_takes", other.victim ? value(*other.victim) : 0);
  features.add("rival_exchange", tactics::exchange_value(position, other.move));
  features.add("rival_same_piece", other.from() == view.moves()[chosen].from());
  features.add("rival_same_square", other.move.to() == view.moves()[chosen].to());
}

void add_look_of_move(const tactics::Playout& play, std::size_t step, const tactics::PositionContext& context,
                      learn::Features& features) {
  const tactics::PlayedMove& ply = play.ours[step];
  const tactics::Tactics after(ply.after);
  features.add("in_check", ply.before.in_check());
  features.add("checks", ply.checks);
  features.add("takes", ply.victim ? value(*ply.victim) : 0);
  features.add("worth", ply.role == Role::King ? 0 : value(ply.role));
  features.add("exchange", tactics::exchange_value(ply.before, ply.move));
  features.add("recaptures", context.is_recapture(ply.move));
  features.add("same_piece", step > 0 && ply.from() == play.ours[step - 1].to());
  features.add("was_possible", step > 0 && is_legal(play.ours[step - 1].before, ply.move));
  features.add("advance", index(ply.to().seen_by(play.us).rank()) - index(ply.from().seen_by(play.us).rank()));
  features.add("length", distance(ply.from(), ply.to()));
  features.add("from_king", distance(ply.to(), ply.after.board().king(!play.us)));
  features.add("could_win", context.tactics.threats[play.us].best_gain);
  features.add("threatens", after.threats[play.us].best_gain);
  features.add("threatens_mate", after.threats[play.us].mate_in_one);
  features.add("leaves", after.threats[!play.us].best_gain);
  features.add("leaves_checks", after.threats[!play.us].safe_checks);
  features.add("replies", std::log(1 + legal_moves(ply.after).size()));
  features.add("gain", play.lead(ply.after) - play.lead(play.start()));
  features.add("settled_gain",
               std::min(play.lead(ply.after) - play.lead(play.start()) - tactics::settled_gain(ply.after), 15));
}

Step describe_step(const human::Policy& policy, const tactics::Playout& play, std::size_t number, History& history) {
  const human::Policy::View view = policy.view(history);
  const std::size_t chosen = view.index_of(play.ours[number].move);
  Step step;
  learn::Features& features = step.features;
  for (std::size_t level = 0; level < kRatings.size(); ++level) {
    const human::MoveOdds odds = view.odds({kRatings[level]});
    step.log_chances[level] = log_of(odds.played[chosen]);
    features.add(kChanceNames[level], learn::logit(std::clamp(odds.played[chosen], 1e-4F, 1 - 1e-4F)));
    if (level != kMiddling) continue;
    const auto ranking = odds.ranking();
    features.add("rank", std::log(1 + (std::find(ranking.begin(), ranking.end(), chosen) - ranking.begin())));
    features.add("entropy", odds.entropy());
    features.add("looks_bad", learn::logit(odds.mistaken[chosen]));
    features.add("mistake_chance", learn::logit(odds.mistake_chance()));
    add_rivals(view, odds, chosen, features);
  }
  add_look_of_move(play, number, view.context(), features);

  history.play(play.ours[number].move);
  std::optional<human::MoveOdds> replies;
  std::size_t reply = 0;
  if (has_legal_move(history.current())) {
    const human::Policy::View answer = policy.view(history);
    replies = answer.odds({kRatings[kMiddling]});
    if (!play.is_last(number)) reply = answer.index_of(play.theirs[number].move);
  }
  if (!play.is_last(number)) {
    step.log_reply_chance = log_of(replies->played[reply]);
    history.play(play.theirs[number].move);
  }
  features.add("reply_chance", play.is_last(number) ? std::nullopt : std::optional(step.log_reply_chance));
  features.add("reply_entropy", replies ? replies->entropy() : 0);
  features.add("reply_mistake_chance", replies ? std::optional(learn::logit(replies->mistake_chance())) : std::nullopt);
  return step;
}

/// `step` is null where the solution is too short to have it; `any` lends the names.
void add_step(std::string_view group, const Step* step, const Step& any, learn::Features& features) {
  features.begin(group);
  for (std::size_t at = 0; at < any.features.names().size(); ++at)
    features.add(any.features.names()[at].item, step != nullptr ? step->features.values()[at] : learn::kMissing);
}

void add_setting(const human::Policy& policy, const Puzzle& puzzle, const tactics::Playout& play,
                 learn::Features& features) {
  features::add_position(tactics::PositionContext(puzzle.history), features);
  const Board& board = play.start().board();
  for (const Color side : {play.us, !play.us}) {
    features.begin(side == play.us ? "solver" : "opponent");
    for (const Role role : std::span(kRoles).first(5)) features.add(name(role), board.pieces(side, role).count());
    const Square king = board.king(side);
    const tactics::Control enemy(board, !side);
    int furthest_pawn = 0;
    for (const Square pawn : board.pieces(side, Role::Pawn))
      furthest_pawn = std::max(furthest_pawn, index(pawn.seen_by(side).rank()));
    features.add("furthest_pawn", furthest_pawn);
    features.add("at_home", (board.pieces(side) & Bitboard(relative(side, Rank::First))).count());
    features.add("in_enemy_half",
                 (board.pieces(side) & Bitboard(side == Color::White ? ~0ULL << 32 : ~0ULL >> 32)).count());
    features.add("king_file", index(king.file()));
    features.add("king_rank", index(king.seen_by(side).rank()));
    features.add("king_pressed", (king_attacks(king) & enemy.all()).count());
    features.add("king_flights", (king_attacks(king) - enemy.all() - board.pieces(side)).count());
    features.add("attacked", (board.pieces(side) & enemy.all()).count());
    features.add("control", enemy.all().count());
  }
  features.begin("lead_in");
  features.add("known", play.lead_in.has_value());
  const auto view = play.lead_in ? std::optional(policy.view(puzzle.history.first(0))) : std::nullopt;
  const human::MoveOdds odds = view ? view->odds({kRatings[kMiddling]}) : human::MoveOdds();
  const std::size_t at = view ? view->index_of(play.lead_in->move) : 0;
  features.add("chance", view ? log_of(odds.played[at]) : learn::kMissing);
  features.add("looks_bad", view ? learn::logit(odds.mistaken[at]) : learn::kMissing);
  features.add("strength", view ? view->sign_of_strength(play.lead_in->move) : learn::kMissing);
}

void add_rules(const tactics::Playout& play, const tactics::Themes& ruled, learn::Features& features) {
  features.begin("rule");
  for (const std::string_view theme : tactics::ruled_themes()) features.add(theme, ruled.contains(theme));
  features.begin("mate");
  for (const tactics::MatePattern& pattern : tactics::mate_patterns())
    features.add(pattern.theme, play.mates && pattern.fits(play));
  std::array<int, 6> pins{};
  for (std::size_t step = 0; step < play.ours.size(); ++step) {
    const tactics::PinEffects e(play, step);
    const std::array found{e.any_pinned,   e.stops_capture, e.stops_recapture,
                           e.stops_escape, e.stops_defence, e.piles_up};
    for (std::size_t at = 0; at < pins.size(); ++at) pins[at] += found[at] ? 1 : 0;
  }
  constexpr std::array<std::string_view, 6> kNames{"present",      "stops_capture", "stops_recapture",
                                                   "stops_escape", "stops_defence", "piles_up"};
  features.begin("pin");
  for (std::size_t at = 0; at < pins.size(); ++at) features.add(kNames[at], pins[at]);
}

void add_totals(const tactics::Playout& play, std::span<const Step> steps, learn::Features& features) {
  const auto total = [&](auto measure) {
    double sum = 0;
    for (std::size_t at = 0; at < steps.size(); ++at) sum += measure(at);
    return sum;
  };
  features.begin("solution");
  features.add("moves", steps.size());
  for (std::size_t level = 0; level < kRatings.size(); ++level)
    features.add(kChanceNames[level],
                 std::log(0.02 - total([&](std::size_t at) { return steps[at].log_chances[level]; })));
  features.add("replies", total([&](std::size_t at) { return steps[at].log_reply_chance; }));
  features.add("checks", total([&](std::size_t at) { return play.ours[at].checks; }));
  features.add("captures", total([&](std::size_t at) { return play.ours[at].victim.has_value(); }));
  features.add("quiet", total([&](std::size_t at) { return !play.ours[at].checks && !play.ours[at].victim; }));
  features.add("their_checks", total([&](std::size_t at) { return !play.is_last(at) && play.theirs[at].checks; }));
  features.add("final_lead", std::clamp(play.lead(play.end()) - tactics::settled_gain(play.end()), -15, 15));
}

Puzzle within_reason(const Puzzle& puzzle) {
  Puzzle cut = puzzle.on_its_own();
  cut.solution.resize(2 * std::min(cut.solver_moves(), kMostMovesDescribed) - 1);
  return cut;
}

}  // namespace

PuzzleInputs::PuzzleInputs(const human::Policy& people, const Puzzle& subject)
    : policy(people), puzzle(within_reason(subject)), play(puzzle), ruled(tactics::themes_by_rule(play)) {
  const human::Policy& glance = policy.at_a_glance();
  std::vector<Step> steps;
  History history = puzzle.history;
  for (std::size_t number = 0; number < play.ours.size(); ++number) {
    log_chance += steps.emplace_back(describe_step(glance, play, number, history)).log_chances[kMiddling];
  }
  features::add_raw_moves(puzzle.history, puzzle.solution, {1, 5}, features);
  add_rules(play, ruled, features);
  add_setting(glance, puzzle, play, features);
  add_totals(play, steps, features);
  constexpr std::array<std::string_view, 3> kGroups{"step1", "step2", "step3"};
  for (std::size_t number = 0; number < kGroups.size(); ++number)
    add_step(kGroups[number], number < steps.size() ? &steps[number] : nullptr, steps[0], features);
  const auto less_likely = [](const Step& a, const Step& b) {
    return a.log_chances[kMiddling] < b.log_chances[kMiddling];
  };
  add_step("hardest", &*std::min_element(steps.begin(), steps.end(), less_likely), steps[0], features);
  add_step("last", &steps.back(), steps[0], features);
}

void add_engine_view(const tactics::Playout& play, SolutionSearches searches, learn::Features& features) {
  constexpr int kNever = analysis::StoppingRule::kLeastDepth + 2;
  int deepest = 0;
  double sum = 0;
  double least_lead = 100;
  for (std::size_t step = 0; step < play.ours.size(); ++step) {
    const analysis::Iterations shallow = features::shallow_part(searches[step].iterations);
    const bool mates = play.is_last(step) && play.mates;
    const int depth = mates ? 1 : analysis::depth_held_from(shallow, play.ours[step].move).value_or(kNever);
    deepest = std::max(deepest, depth);
    sum += depth - 1;
    const auto& lines = shallow.back().lines;
    if (lines.size() > 1 && !mates)
      least_lead = std::min(least_lead, lines[0].score.win_percent() - lines[1].score.win_percent());
  }
  features.begin("depth");
  features.add("hardest", deepest);
  features.add("sum", sum);
  const analysis::Iterations first = features::shallow_part(searches[0].iterations);
  features::add_move_in_search("first", first, play.ours[0].move, features);
  features::add_search(first, features);
  const analysis::Iterations last = features::shallow_part(searches[play.ours.size() - 1].iterations);
  features.begin("engine");
  features.add("least_lead", least_lead);
  features.add("last_score", last.back().best().score.win_percent());
  features.add("last_score_at_1", last.front().best().score.win_percent());
}

}  // namespace blindspot::puzzles
