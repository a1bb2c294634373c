#pragma once

#include <functional>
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
  using Warn = std::function<void(const std::string&)>;

  /// Each is a file, which says itself what kind it is, or "thesis" for the built-in network of Goren's thesis.
  /// `warn`, which may be empty, is told when a model is used with another policy than it was fitted on.
  explicit ModelSet(std::span<const std::string> chosen = {}, Warn warn = {});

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

  /// The model of that kind, as it is stored. Valid while this lives.
  std::string_view file_of(std::string_view kind) const;

  /// Of all the models that a review, a plan or a drill reads.
  std::string checksums() const;

  /// The stages of a policy.
  static std::vector<std::string_view> policy_kinds();
  /// Those, and the models that stand on it.
  static std::vector<std::string_view> human_kinds();
  /// Those, and the peers of a plan.
  static std::vector<std::string_view> profile_kinds() {
    std::vector<std::string_view> kinds = human_kinds();
    kinds.push_back(study::PeerCosts::kKind);
    return kinds;
  }
  /// The crowd's: the glance and the look-ahead. A glance of the user's own goes without the built-in
  /// look-ahead, which could not read it.
  human::Policy policy() const;
  /// A model that stands on `policy`, which is this set's.
  template <class Model>
  Model load_on(const human::Policy& policy) const {
    Model model = load<Model>();
    check_pairing(Model::kKind, policy.fingerprint());
    return model;
  }
  human::HumanModels human() const;
  puzzles::PuzzleModels puzzles() const;
  /// Throws ModelError if the user gave a model of another kind, which would be ignored silently.
  void expect_only(const std::vector<std::string_view>& kinds) const;

 private:
  struct Chosen {
    std::string name;
    std::string bytes;
  };

  static std::string_view built_in(std::string_view name);
  void check_pairing(std::string_view kind, learn::Fingerprint policy) const;

  std::map<std::string, Chosen, std::less<>> chosen_;  // by kind
  Warn warn_;
};

}  // namespace blindspot::api
