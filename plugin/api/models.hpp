#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.hpp"
#include "core/human/forecaster.hpp"
#include "core/human/miss_model.hpp"
#include "core/human/mistake_model.hpp"
#include "core/human/policy.hpp"
#include "core/puzzles/puzzle_models.hpp"
#include "core/study/plan/peer_costs.hpp"

namespace blindspot::api {

/// The built-in models, and those that the user gives in their place.
class ModelSet {
 public:
  /// Each is a file, which says itself what kind it is, or "thesis" for the built-in network of Goren's thesis.
  explicit ModelSet(std::span<const std::string> chosen = {});

  template <class Model>
  Model load() const {
    return load_with(Model::kKind, Model::load);
  }
  /// For a kind that has no built-in model.
  template <class Model>
  std::optional<Model> load_if_given() const {
    return chosen_.contains(Model::kKind) ? std::optional(load<Model>()) : std::nullopt;
  }
  template <class Load>
  auto load_with(std::string_view kind, Load load_file) const {
    const auto own = chosen_.find(kind);
    if (own == chosen_.end()) return load_file(built_in(kind));
    try {
      return load_file(own->second.bytes);
    } catch (const ModelError& error) {
      throw ModelError("cannot use " + own->second.name + ": " + error.what());
    }
  }

  static std::vector<std::string_view> human_kinds() {
    return {human::Policy::kKind, human::MissModel::kKind, human::MistakeModel::kKind};
  }
  /// Those, and the peers of a plan.
  static std::vector<std::string_view> profile_kinds() {
    std::vector<std::string_view> kinds = human_kinds();
    kinds.push_back(study::PeerCosts::kKind);
    return kinds;
  }
  human::HumanModels human() const;
  /// Always on the built-in policy, whose view they have learnt to read.
  puzzles::PuzzleModels puzzles() const;
  /// Throws ModelError if the user gave a model of another kind, which would be ignored silently.
  void expect_only(const std::vector<std::string_view>& kinds) const;

 private:
  struct Chosen {
    std::string name;
    std::string bytes;
  };

  static std::string_view built_in(std::string_view name);

  std::map<std::string, Chosen, std::less<>> chosen_;  // by kind
};

}  // namespace blindspot::api
