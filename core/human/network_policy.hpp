#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/human/move_policy.hpp"
#include "core/learn/choice_network.hpp"

namespace blindspot::human {

/// What people play at a glance: a network that reads a description of each move, and takes the player in its last
/// layer.
class NetworkPolicy : public MovePolicy {
 public:
  static constexpr std::string_view kKind = "policy";

  explicit NetworkPolicy(learn::ChoiceNetwork network) : network_(std::move(network)) {}
  static NetworkPolicy load(std::string_view file);
  std::string save() const;
  const learn::ChoiceNetwork& network() const { return network_; }

  std::vector<std::unique_ptr<const PolicyAnswer>> evaluate(std::span<const PolicyQuery> queries) const override;

 private:
  learn::ChoiceNetwork network_;
};

}  // namespace blindspot::human
