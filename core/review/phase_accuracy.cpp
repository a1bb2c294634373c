#include "core/review/phase_accuracy.hpp"

#include <cstddef>
#include <span>
#include <vector>

#include "core/analysis/judgement.hpp"
#include "core/tactics/theme_rules.hpp"

namespace blindspot::review {

std::array<std::optional<double>, 3> accuracy_by_phase(const GameReview& review, Color side) {
  std::vector<analysis::WhiteScore> scores{review.first_score};
  for (const MoveReview& move : review.moves) scores.push_back(move.after);
  std::array<std::optional<double>, 3> accuracies;
  std::size_t end = 0;
  for (std::size_t phase = 0; phase < accuracies.size(); ++phase) {
    const std::size_t begin = end;
    while (end < review.moves.size() &&
           static_cast<std::size_t>(tactics::phase_of(review.moves[end].position)) <= phase)
      ++end;
    const std::size_t plies = end - begin;
    accuracies[phase] =
        analysis::accuracy(std::span(scores).subspan(begin, plies + 1), review.history.first(end).last(plies), side);
  }
  return accuracies;
}

}  // namespace blindspot::review
