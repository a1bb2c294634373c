#include "plugin/api/models.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/base/text.hpp"
#include "core/formats/byte_source.hpp"
#include "core/learn/model_file.hpp"
#include "core/puzzles/rating_model.hpp"
#include "core/puzzles/tag_model.hpp"
#include "engine_bridge/os/file_source.hpp"
#include "plugin/api/resources.hpp"

namespace blindspot::api {

ModelSet::ModelSet(std::span<const std::string> chosen) {
  for (const std::string& name : chosen) {
    Chosen model{name, name == "thesis" ? std::string(built_in(name)) : formats::read_all(os::file_source(name))};
    try {
      const std::string kind = learn::ModelReader(model.bytes).kind();
      chosen_.insert_or_assign(kind, std::move(model));
    } catch (const ModelError& error) {
      throw ModelError(fmt::format("cannot use {}: {}", name, error.what()));
    }
  }
}

std::string_view ModelSet::built_in(std::string_view name) {
  const auto bytes = resource(fmt::format("models/{}.model", name));
  if (!bytes) throw ModelError(fmt::format("this program was built without configs/models/{}.model", name));
  return *bytes;
}

human::HumanModels ModelSet::human() const {
  return {load<human::Policy>(), load<human::MissModel>(), load<human::MistakeModel>()};
}

puzzles::PuzzleModels ModelSet::puzzles() const {
  puzzles::PuzzleModels models{ModelSet().load<human::Policy>(), load<puzzles::RatingModel>(),
                               load<puzzles::ThemeModel>()};
  if (chosen_.contains(puzzles::ThemeModel::kKind))
    models.themes.fallback = ModelSet().load<puzzles::ThemeModel>().classifiers;
  return models;
}

void ModelSet::expect_only(const std::vector<std::string_view>& kinds) const {
  for (const auto& [kind, model] : chosen_) {
    if (std::find(kinds.begin(), kinds.end(), kind) != kinds.end()) continue;
    throw ModelError(fmt::format("cannot use {}: it is a model of kind {}, and this command takes {}", model.name,
                                 in_quotes(kind), join(kinds, ", ")));
  }
}

}  // namespace blindspot::api
