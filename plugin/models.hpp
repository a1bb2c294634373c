#pragma once

#include <map>
#include <span>
#include <string>

#include "core/error.hpp"
#include "core/human/forecaster.hpp"
#include "core/ranking/traits.hpp"

namespace blindspot {

/// The built-in models, and those that the user gives in their place.
class ModelShelf {
 public:
  /// Each is a file, which says itself what kind it is, or "thesis" for the built-in network of Goren's thesis.
  explicit ModelShelf(std::span<const std::string> chosen = {});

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

  HumanModels human() const;
  /// Always on the built-in policy, whose view they have learnt to read.
  PuzzleModels puzzles() const;
  /// Throws ModelError if the user gave a model of another kind, which would be ignored silently.
  void expect_only(std::initializer_list<std::string_view> kinds) const;

 private:
  struct Chosen {
    std::string name;
    std::string bytes;
  };

  static std::string_view built_in(std::string_view name);

  std::map<std::string, Chosen, std::less<>> chosen_;  // by kind
};

}  // namespace blindspot
