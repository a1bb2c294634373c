#include "core/training/played_games.hpp"

#include <algorithm>
#include <cstddef>

#include "core/analysis/commented_score.hpp"
#include "core/analysis/judgement.hpp"
#include "core/chess/clocks.hpp"
#include "core/chess/legal_moves.hpp"

namespace blindspot::training {
namespace {

void drop_if_all_unknown(std::vector<std::optional<float>>& values) {
  if (std::none_of(values.begin(), values.end(), [](const auto& value) { return value.has_value(); })) {
    values = std::vector<std::optional<float>>();
  }
}

}  // namespace

std::optional<PlayedGame> PlayedGame::from(const Game& game, const human::RatingSettings& ratings) {
  PlayedGame played;
  for (const Color side : kColors) {
    const human::Rating rating = ratings.rating_of(game, side);
    if (rating.assumed) return std::nullopt;
    played.ratings_[side] = rating.on_lichess();
    played.time_controls_[side] = time_control_for(game, side);
  }
  for (const GameMove& node : game.main_line.moves) {
    if (node.move.is_null()) return std::nullopt;
    const auto score = analysis::commented_score(node);
    played.clocks_.emplace_back(clock_before(game, played.clocks_.size()));
    played.white_percents_.emplace_back(score ? std::optional(score->seen_by(Color::White).win_percent())
                                              : std::nullopt);
  }
  if (played.clocks_.empty()) return std::nullopt;
  drop_if_all_unknown(played.clocks_);
  drop_if_all_unknown(played.white_percents_);
  played.history_ = game.history();
  // A mating move has no [%eval].
  if (!played.white_percents_.empty() && is_checkmate(played.history_.current())) {
    played.white_percents_.back() = played.history_.current().turn() == Color::White ? 0 : 100;
  }

  played.early_pool_ = is_from_early_pool(game.tag("Site"), written_date(game));
  played.finished_ = game.is_finished();
  played.winner_ = game.winner();
  return played;
}

Player PlayedGame::player(std::size_t ply) const {
  return {ratings_[mover(ply)], time_controls_[mover(ply)], ply < clocks_.size() ? clocks_[ply] : std::nullopt,
          early_pool_};
}

std::optional<double> PlayedGame::win_percent_before(std::size_t ply) const {
  if (ply == 0 || white_percents_.empty() || !white_percents_[ply - 1]) return std::nullopt;
  return mover(ply) == Color::White ? *white_percents_[ply - 1] : 100 - *white_percents_[ply - 1];
}

bool PlayedGame::is_open(std::size_t ply) const {
  const auto percent = win_percent_before(ply);
  return was_mistake(ply).has_value() && percent >= 10 && percent <= 90;
}

std::optional<bool> PlayedGame::was_mistake(std::size_t ply) const {
  const auto before = win_percent_before(ply);
  const auto opponent_after = win_percent_before(ply + 1);
  if (!before || !opponent_after) return std::nullopt;
  return *before - (100 - *opponent_after) >= analysis::kMistakeDrop;
}

}  // namespace blindspot::training
