#include "core/human/policy.hpp"

#include <numeric>

#include "core/chess/legal_moves.hpp"
#include "core/features/policy_inputs.hpp"
#include "core/learn/probability.hpp"

namespace blindspot {

std::vector<std::size_t> MoveOdds::ranking() const {
  std::vector<std::size_t> places(played.size());
  std::iota(places.begin(), places.end(), 0);
  std::stable_sort(places.begin(), places.end(), [&](std::size_t a, std::size_t b) { return played[a] > played[b]; });
  return places;
}

double MoveOdds::entropy() const {
  double sum = 0;
  for (const float chance : played) sum -= chance > 0 ? chance * std::log(chance) : 0;
  return sum;
}

double MoveOdds::mistake_chance() const {
  return std::inner_product(played.begin(), played.end(), mistaken.begin(), 0.0);
}

Policy Policy::load(std::string_view file) {
  ModelReader reader(file, kKind);
  return Policy(ChoiceNetwork(policy_shape(), reader));
}

std::string Policy::save() const {
  ModelWriter writer(kKind);
  network_.save(writer);
  return writer.finish();
}

Policy::View::View(const ChoiceNetwork& network, const History& history)
    : network_(&network), scene_(history), moves_(legal_moves(history.current())) {
  ChoiceInputs inputs;
  add_policy_inputs(scene_, moves_, inputs);
  ChoiceNetwork::Activations activations;
  network.run(inputs, activations);
  last_layer_ = std::move(activations.last);
}

std::size_t Policy::View::place_of(Move move) const {
  return std::find(moves_.begin(), moves_.end(), move) - moves_.begin();
}

double Policy::View::sign_of_strength(Move move) const {
  const auto likelihood = [&](int rating) { return std::log(odds({rating}).played[place_of(move)] + 1e-4); };
  return likelihood(2000) - likelihood(1200);
}

MoveOdds Policy::View::odds(const Player& player) const {
  auto scores = ChoiceNetwork::score(last_layer_, 0, moves_.size(), network_->profile(policy_chooser(player)));
  for (float& log_odds : scores.regretted) log_odds = static_cast<float>(sigmoid(log_odds));
  return {std::move(scores.chosen), std::move(scores.regretted)};
}

}  // namespace blindspot
