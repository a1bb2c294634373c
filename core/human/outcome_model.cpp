#include "core/human/outcome_model.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "core/chess/board.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/position.hpp"
#include "core/features/situation.hpp"
#include "core/learn/model_file.hpp"
#include "core/tactics/position_context.hpp"
#include "core/tactics/threats.hpp"

namespace blindspot::human {

GameSoFar::GameSoFar(const Policy& policy, History start, ByColor<int> ratings)
    : policy_(policy), history_(std::move(start)), view_(policy.view(history_)), ratings_(ratings) {}

void GameSoFar::play(Move move) {
  if (!move.is_null()) {
    const Color mover = history_.current().turn();
    const std::size_t at = view_.index_of(move);
    Form& form = form_[mover];
    form.strength += view_.sign_of_strength(move);
    form.last_risk = view_.odds({ratings_[mover]}).mistaken[at];
    form.risk += form.last_risk;
  }
  history_.play(move);
  view_ = policy_.view(history_);
  const Board& board = history_.current().board();
  past_white_lead_ = std::lerp(past_white_lead_, board.material(Color::White) - board.material(Color::Black), 0.15);
}

std::optional<OutcomeChances> GameSoFar::decided() const {
  const Position& position = history_.current();
  if (is_checkmate(position))
    return position.turn() == Color::White ? OutcomeChances{0, 0, 1} : OutcomeChances{1, 0, 0};
  if (view_.moves().empty() || position.insufficient_material()) return OutcomeChances{0, 1, 0};
  return std::nullopt;
}

learn::Features GameSoFar::features(std::optional<analysis::Score> score) const {
  const tactics::PositionContext& context = view_.context();
  const Color us = context.us;
  const int rating_lead = ratings_[us] - ratings_[!us];
  const int settled_lead = context.material_lead() + tactics::settled_gain(context.position);
  const double pawns_ahead = score ? score->clamped(1000) / 100.0 : std::clamp(settled_lead, -10, 10);
  learn::Features features;
  features.begin("lead");
  // A rough straight line for the trees to start from, so that they need few steps to be smooth.
  features.add("guess", (score ? 0.35 : 0.3) * pawns_ahead + rating_lead / 220.0);
  features.add("pawns", pawns_ahead);
  features.add("rating", rating_lead);
  features.add("mean_rating", (ratings_[us] + ratings_[!us]) / 2);
  features.add("size", std::abs(pawns_ahead));
  features::add_position(context, features);
  features.add("settled_lead", settled_lead);
  features.add("halfmove_clock", context.position.halfmove_clock());
  features.add("occurrences", history_.last(context.position.halfmove_clock()).occurrences());
  features.add("white", us == Color::White);
  features.begin("moves");
  features.add("past_lead", us == Color::White ? past_white_lead_ : -past_white_lead_);
  features.add("strength_lead", form_[us].strength - form_[!us].strength);
  features.add("risk_lead", form_[us].risk - form_[!us].risk);
  features.add("our_last_risk", form_[us].last_risk);
  features.add("their_last_risk", form_[!us].last_risk);
  features.add("danger", view_.odds({ratings_[us]}).mistake_chance());
  return features;
}

void OutcomeModel::Examples::add(const GameSoFar& game, analysis::Score score, std::optional<Color> winner,
                                 std::uint64_t cluster) {
  for (std::size_t engine = 0; engine < 2; ++engine) {
    const learn::Features features = game.features(engine == 1 ? std::optional(score) : std::nullopt);
    draws[engine].add(features, !winner, cluster);
    if (winner) wins[engine].add(features, winner == game.history().current().turn(), cluster);
  }
}

OutcomeModel OutcomeModel::load(std::string_view file) {
  learn::ModelReader reader(file, kKind);
  OutcomeModel model;
  for (std::size_t engine = 0; engine < 2; ++engine) {
    model.draws_.emplace_back(reader);
    model.wins_.emplace_back(reader);
  }
  return model;
}

std::string OutcomeModel::save() const {
  learn::ModelWriter writer(kKind);
  for (std::size_t engine = 0; engine < 2; ++engine) {
    draws_[engine].save(writer);
    wins_[engine].save(writer);
  }
  return writer.finish();
}

OutcomeChances OutcomeModel::chances(const GameSoFar& game, std::optional<analysis::Score> score) const {
  if (const auto certain = game.decided()) return *certain;
  const learn::Features features = game.features(score);
  const std::size_t engine = score ? 1 : 0;
  const double draw = draws_[engine].chance(features);
  const double mover_wins = (1 - draw) * wins_[engine].chance(features);
  const double mover_loses = 1 - draw - mover_wins;
  const bool white_moves = game.history().current().turn() == Color::White;
  return {white_moves ? mover_wins : mover_loses, draw, white_moves ? mover_loses : mover_wins};
}

}  // namespace blindspot::human
