#include "plugin/models.hpp"

#include <fmt/core.h>

#include "core/formats/byte_source.hpp"
#include "core/text.hpp"
#include "plugin/resources.hpp"

namespace blindspot {

ModelShelf::ModelShelf(std::span<const std::string> chosen) {
  for (const std::string& name : chosen) {
    Chosen model{name, name == "thesis" ? std::string(built_in(name)) : read_all(file_source(name))};
    try {
      const std::string kind = ModelReader(model.bytes).kind();
      chosen_.insert_or_assign(kind, std::move(model));
    } catch (const ModelError& error) {
      throw ModelError(fmt::format("cannot use {}: {}", name, error.what()));
    }
  }
}

std::string_view ModelShelf::built_in(std::string_view name) {
  const auto bytes = resource(fmt::format("models/{}.model", name));
  if (!bytes) throw ModelError(fmt::format("this program was built without configs/models/{}.model", name));
  return *bytes;
}

HumanModels ModelShelf::human() const {
  expect_only({Policy::kKind, MissModel::kKind, MistakeModel::kKind});
  return {load<Policy>(), load<MissModel>(), load<MistakeModel>()};
}

PuzzleModels ModelShelf::puzzles() const {
  PuzzleModels models{ModelShelf().load<Policy>(), load<RatingModel>(), load<ThemeModel>()};
  if (chosen_.contains(ThemeModel::kKind)) models.themes.fallback = ModelShelf().load<ThemeModel>().classifiers;
  return models;
}

void ModelShelf::expect_only(std::initializer_list<std::string_view> kinds) const {
  for (const auto& [kind, model] : chosen_) {
    if (std::find(kinds.begin(), kinds.end(), kind) != kinds.end()) continue;
    throw ModelError(fmt::format("cannot use {}: it is a model of kind {}, and this command takes {}", model.name,
                                 in_quotes(kind), join(kinds, ", ")));
  }
}

}  // namespace blindspot
