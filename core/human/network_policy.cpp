#include "core/human/network_policy.hpp"

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/chess/player.hpp"
#include "core/features/policy_inputs.hpp"
#include "core/human/move_policy.hpp"
#include "core/learn/choice_network.hpp"
#include "core/learn/kernels.hpp"
#include "core/learn/model_file.hpp"
#include "core/learn/probability.hpp"
#include "core/learn/sparse_rows.hpp"

namespace blindspot::human {
namespace {

class LastLayer : public PolicyAnswer {
 public:
  LastLayer(const learn::ChoiceNetwork& network, const PolicyQuery& query)
      : network_(network), moves_(query.moves.size()) {
    learn::ChoiceInputs inputs;
    features::add_policy_inputs(query.context, query.moves, inputs);
    learn::ChoiceNetwork::Activations activations;
    network.run(inputs, activations);
    values_ = std::move(activations.last);
  }

  MoveOdds odds(const Player& player) const override {
    auto scores =
        learn::ChoiceNetwork::score(values_, 0, moves_, network_.profile(features::policy_conditioning(player)));
    for (float& log_odds : scores.mistake) log_odds = static_cast<float>(learn::sigmoid(log_odds));
    return {std::move(scores.chosen), std::move(scores.mistake)};
  }

 private:
  const learn::ChoiceNetwork& network_;
  std::size_t moves_;
  learn::Matrix values_;
};

}  // namespace

NetworkPolicy NetworkPolicy::load(std::string_view file) {
  learn::ModelReader reader(file, kKind);
  return NetworkPolicy(learn::ChoiceNetwork(features::policy_shape(), reader));
}

std::string NetworkPolicy::save() const {
  learn::ModelWriter writer(kKind);
  network_.save(writer);
  return writer.finish();
}

std::vector<std::unique_ptr<const PolicyAnswer>> NetworkPolicy::evaluate(std::span<const PolicyQuery> queries) const {
  std::vector<std::unique_ptr<const PolicyAnswer>> answers;
  for (const PolicyQuery& query : queries) answers.push_back(std::make_unique<LastLayer>(network_, query));
  return answers;
}

}  // namespace blindspot::human
