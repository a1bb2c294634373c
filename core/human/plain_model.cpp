#include "core/human/plain_model.hpp"

#include <algorithm>
#include <cmath>

#include "core/chess/legal_moves.hpp"
#include "core/chess/position.hpp"
#include "core/chess/time_control.hpp"
#include "core/features/situation.hpp"
#include "core/learn/model_file.hpp"
#include "core/learn/probability.hpp"
#include "core/tactics/exchange.hpp"

namespace blindspot::human {

namespace {

constexpr TimeControl kCommonestTimeControl{600, 0};

bool is_opening(const Policy::View& view) {
  constexpr int kOpeningMoves = 8;
  return view.context().position.move_number() <= kOpeningMoves;
}

}  // namespace

std::optional<PlainTactic> PlainTactic::in(const History& history) {
  const Position& position = history.current();
  if (mating_move(position)) {
    std::vector<Move> mates = legal_moves(position);
    std::erase_if(mates, [&](Move move) { return !is_checkmate(position.after(move)); });
    return PlainTactic{true, std::move(mates)};
  }
  // To take back in a trade of queens is no tactic.
  const Board& board = position.board();
  const Bitboard queens = board.pieces(!position.turn(), Role::Queen);
  std::vector<Move> captures = legal_moves(position, ~Bitboard(), queens);
  std::erase_if(captures, [&](Move move) {
    return tactics::exchange_value(position, move) < value(Role::Queen) - value(Role::Knight);
  });
  if (captures.empty()) return std::nullopt;
  const bool is_a_trade = history.plies() > 0 && !history.moves().back().is_null() &&
                          history.first(history.plies() - 1).current().victim(history.moves().back()) == Role::Queen;
  return is_a_trade ? std::nullopt : std::optional(PlainTactic{false, std::move(captures)});
}

bool PlainTactic::is_played_by(Move move) const { return std::find(moves.begin(), moves.end(), move) != moves.end(); }

PlainInputs::PlainInputs(const Policy& policy, const History& history, PlainTactic tactic)
    : tactic_(std::move(tactic)),
      view_(policy.view(history)),
      glance_(policy.at_a_glance().view(history)),
      recent_(policy.at_a_glance(), history, tactic_.moves[0]) {}

double PlainInputs::miss_log_odds(const Policy::View& view, const Player& player) const {
  // Left without a time control, the policy would take the game for bullet, as most such games that it learnt from
  // were.
  Player timed = player;
  timed.time_control = player.time_control.value_or(kCommonestTimeControl);
  const MoveOdds odds = view.odds(timed);
  double found = 0;
  for (const Move move : tactic_.moves) found += odds.played[view.index_of(move)];
  const double miss = std::clamp(-learn::logit(std::min(found, 1.0)), -6.0, 3.0);
  if (!is_opening(view)) return miss;
  // In the opening the policy has even a master follow the book past a mate. Masters meet too few such cases to
  // correct that, so from 1400 to 2400 its doubt gives way to their usual rate of one in twenty.
  constexpr double kUsualForMasters = -3;
  return std::lerp(miss, std::min(miss, kUsualForMasters), std::clamp((player.rating - 1400) / 1000.0, 0.0, 1.0));
}

learn::Features PlainInputs::for_player(const Player& player) const {
  constexpr double kShortOfTime = 20;  // seconds
  const tactics::PositionContext& context = view_.context();
  const double miss = miss_log_odds(view_, player);
  const double rating = (player.rating - 1600) / 400.0;
  const double strength = std::max(rating - 0.5, 0.0);
  const double duration = std::clamp(player.time_control.value_or(kCommonestTimeControl).expected_duration(), 60, 1800);
  const double is_mate = tactic_.is_mate ? 1 : 0;
  const double opening = is_opening(view_) ? 1 : 0;
  // With a large lead any move wins, and nobody looks for the quickest.
  const double lead = std::clamp(context.material_lead(), 0, 10) / 5.0;
  learn::Features features;
  features.begin("policy");
  features.add("miss", miss);
  features.add("glance", miss_log_odds(glance_, player));
  features.add("miss_by_rating", miss * rating);
  features.add("miss_by_mate", miss * is_mate);
  features.add("miss_by_opening", miss * opening);
  features.add("miss_by_lead", miss * lead);
  features.begin("player");
  features.add("rating", rating);
  features.add("strength", strength);
  features.add("duration", std::log(duration));
  features.add("short_of_time", player.clock && *player.clock < kShortOfTime);
  features.add("early_pool", player.early_pool);
  features.begin("tactic");
  features.add("mate", is_mate);

  features.add("mate_by_rating", is_mate * rating);
  features.add("opening", opening);

  features.add("lead", lead);
  features.add("lead_by_rating", lead * rating);
  features.add("lead_by_mate", lead * is_mate);
  features::add_move_character(context, tactic_.moves[0], features);
  recent_.add_to(features);
  return features;
}

PlainModel PlainModel::load(std::string_view file) {
  learn::ModelReader reader(file, kKind);
  return PlainModel(learn::Predictor(reader));
}

std::string PlainModel::save() const {
  learn::ModelWriter writer(kKind);
  predictor_.save(writer);
  return writer.finish();
}

MissCurve PlainModel::curve(const PlainInputs& inputs, const Player& player) const {
  return MissCurve([&](int rating) { return predictor_.chance(inputs.for_player(player.rated(rating))); });
}

}  // namespace blindspot::human
