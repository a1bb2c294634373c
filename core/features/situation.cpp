#include "core/features/situation.hpp"

#include <optional>

#include "core/analysis/stopping_rule.hpp"
#include "core/chess/board.hpp"
#include "core/chess/piece.hpp"
#include "core/tactics/exchange.hpp"

namespace blindspot::features {
namespace {

/// Win% points from the first line to the second.
std::optional<double> lead(const analysis::Iteration& iteration) {
  if (iteration.lines.size() < 2) return std::nullopt;
  return iteration.lines[0].score.win_percent() - iteration.lines[1].score.win_percent();
}

/// Only the first two lines count, so that asking the engine for more changes little.
const analysis::Line* among_top_two(const analysis::Iteration& iteration, Move move) {
  const analysis::Line* line = iteration.line_of(move);
  return line != nullptr && line - iteration.lines.data() < 2 ? line : nullptr;
}

}  // namespace

void add_player(const Player& player, learn::Features& features) {
  features.begin("player");
  features.add("rating", player.rating);
  const auto& control = player.time_control;
  // An unknown time control is taken as the commonest. In the training games its absence gives the rating away.
  features.add("duration", control ? control->expected_duration() : 600);
  features.add("clock", player.clock);
}

void add_position(const tactics::PositionContext& context, learn::Features& features) {
  const Board& board = context.position.board();
  features.begin("position");
  features.add("move_number", context.position.move_number());
  features.add("material", board.material(Color::White) + board.material(Color::Black));
  features.add("material_lead", context.material_lead());
  features.add("pawns", board.pieces(Role::Pawn).count());
  features.add("queens", board.pieces(Role::Queen).count());
  features.add("in_check", context.position.in_check());
  features.add("can_win", context.tactics.threats[context.us].best_gain);
  features.add("can_lose", context.tactics.threats[!context.us].best_gain);
  features.add("our_checks", context.tactics.threats[context.us].safe_checks);
  features.add("their_checks", context.tactics.threats[!context.us].safe_checks);
}

void add_move_character(const tactics::PositionContext& context, Move move, learn::Features& features) {
  const int exchange = tactics::exchange_value(context.position, move);
  features.begin("move");
  features.add("recaptures", context.is_recapture(move));
  features.add("gives_up_material", exchange < 0);
  features.add("exchange", exchange);
  features.add("advance", index(move.to().seen_by(context.us).rank()) - index(move.from().seen_by(context.us).rank()));
}

analysis::Iterations shallow_part(analysis::Iterations iterations) {
  return analysis::up_to_depth(iterations, analysis::StoppingRule::kLeastDepth);
}

void add_search(analysis::Iterations shallow, learn::Features& features) {
  const auto add_depth = [&](int depth, std::string_view score_name, std::string_view lead_name) {
    const analysis::Iteration* iteration = shallow.empty() ? nullptr : &analysis::up_to_depth(shallow, depth).back();
    const double last = shallow.empty() ? 0 : shallow.back().best().score.win_percent();
    features.add(score_name,
                 iteration != nullptr ? std::optional(iteration->best().score.win_percent() - last) : std::nullopt);
    features.add(lead_name, iteration != nullptr ? lead(*iteration) : std::nullopt);
  };
  features.begin("search");
  add_depth(1, "score_off_at_1", "lead_at_1");
  add_depth(3, "score_off_at_3", "lead_at_3");
  add_depth(6, "score_off_at_6", "lead_at_6");
  const bool known = !shallow.empty();
  features.add("score", known ? std::optional(shallow.back().best().score.win_percent()) : std::nullopt);
  features.add("lead", known ? lead(shallow.back()) : std::nullopt);
  features.add("settled_at", known ? analysis::depth_held_from(shallow, shallow.back().best().move()) : std::nullopt);
  features.add("nodes", known ? std::optional(shallow.back().nodes) : std::nullopt);
}

void add_move_in_search(std::string_view group, analysis::Iterations shallow, Move move, learn::Features& features) {
  std::optional<int> times_first;
  std::optional<int> times_shown;
  std::optional<int> first_shown_at;
  std::optional<double> first_behind;  // Win% points behind the first line when first shown
  std::optional<double> last_behind;
  std::optional<double> fall;  // from its score when first shown to the final best score
  for (const analysis::Iteration& iteration : shallow) {
    const analysis::Line* line = among_top_two(iteration, move);
    times_first = times_first.value_or(0) + (iteration.best().move() == move ? 1 : 0);
    times_shown = times_shown.value_or(0) + (line != nullptr ? 1 : 0);
    last_behind.reset();
    if (line == nullptr) continue;
    last_behind = iteration.best().score.win_percent() - line->score.win_percent();
    if (first_shown_at) continue;
    first_shown_at = iteration.depth;
    first_behind = last_behind;
    fall = line->score.win_percent() - shallow.back().best().score.win_percent();
  }
  const auto share = [&](std::optional<int> times) {
    return times ? std::optional(*times / static_cast<double>(shallow.size())) : std::nullopt;
  };
  features.begin(group);
  features.add("share_first", share(times_first));
  features.add("share_shown", share(times_shown));
  features.add("first_shown_at", first_shown_at);
  features.add("held_from", analysis::depth_held_from(shallow, move));
  features.add("first_behind", first_behind);
  features.add("last_behind", last_behind);
  features.add("fall", fall);
}

}  // namespace blindspot::features
