#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/human/move_policy.hpp"
#include "core/human/network_policy.hpp"
#include "core/human/policy.hpp"
#include "core/learn/model_file.hpp"
#include "core/learn/shortlist_network.hpp"

namespace blindspot::human {

/// The built-in policy. It takes the moves that come to mind at a glance, calculates each, and weighs them against
/// each other as a player of the given strength would.
class LookaheadPolicy : public MovePolicy {
 public:
  static constexpr std::string_view kKind = "lookahead";

  /// From the files of a NetworkPolicy and of a look-ahead on it.
  static Policy load(std::string_view glance_file, std::string_view file);
  static std::string save(const learn::ShortlistNetwork& network, learn::Fingerprint glance);

  LookaheadPolicy(std::shared_ptr<const NetworkPolicy> glance, Policy earlier_turns, learn::ShortlistNetwork network);

  std::vector<std::unique_ptr<const PolicyAnswer>> evaluate(std::span<const PolicyQuery> queries) const override;

 private:
  std::shared_ptr<const NetworkPolicy> glance_;
  Policy earlier_turns_;  // the same glance, behind a cache
  learn::ShortlistNetwork network_;
};

}  // namespace blindspot::human
