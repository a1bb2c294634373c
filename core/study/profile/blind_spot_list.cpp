#include "core/study/profile/blind_spot_list.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

namespace blindspot::study {
namespace {

std::optional<Cause> cause_of(const PositionKind& kind) {
  constexpr std::array<std::pair<std::string_view, Cause>, 11> kCausesOfKinds{
      {{"forks", Cause::MissingForks},
       {"pins", Cause::MissingPins},
       {"skewers", Cause::MissingPins},
       {"discovered attacks", Cause::MissingPins},
       {"deflections", Cause::MissingCombinations},
       {"sacrifices", Cause::MissingCombinations},
       {"free pieces", Cause::MissingCaptures},
       {"mates", Cause::MissingMates},
       {"defences against mate", Cause::AllowingMates},
       {"escapes of an attacked piece", Cause::IgnoringThreats},
       {"moves in time trouble", Cause::TimeTrouble}}};
  for (const auto& [name, cause] : kCausesOfKinds) {
    if (kind.name == name) return cause;
  }
  return std::nullopt;
}

}  // namespace

ByCause<bool> shown_in_only_moves(std::span<const Finding> findings) {
  ByCause<bool> shown;
  for (const Finding& finding : findings) {
    const auto cause = cause_of(finding.kind);
    if (cause && finding.status == Finding::Status::BlindSpot) shown[*cause] = true;
  }
  return shown;
}

std::vector<BlindSpot> list_blind_spots(const Plan& plan, std::span<Finding> findings) {
  std::vector<BlindSpot> spots;
  for (const CauseCost& cost : plan.causes.values) {
    if (cost.stands_out() && cost.games >= Plan::kFewestGames) spots.push_back({cost.cause});
  }
  for (std::size_t at = 0; at < findings.size(); ++at) {
    Finding& finding = findings[at];
    const auto cause = cause_of(finding.kind);
    const bool is_weak = finding.status == Finding::Status::BlindSpot;
    if (!cause) {
      if (is_weak) spots.push_back({std::nullopt, {at}});
      continue;
    }
    const auto spot =
        std::find_if(spots.begin(), spots.end(), [&](const BlindSpot& one) { return one.cause == cause; });
    if (is_weak != (spot != spots.end())) {
      finding.status = Finding::Status::Usual;
    } else if (is_weak) {
      spot->findings.push_back(at);
    }
  }
  return spots;
}

}  // namespace blindspot::study
