#include "plugin/api/models.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/base/text.hpp"
#include "core/formats/byte_source.hpp"
#include "core/human/lookahead_policy.hpp"
#include "core/human/personal_policy.hpp"
#include "core/learn/model_file.hpp"
#include "core/puzzles/rating_model.hpp"
#include "core/puzzles/tag_model.hpp"
#include "engine_bridge/os/file_source.hpp"
#include "plugin/api/resources.hpp"

namespace blindspot::api {

ModelSet::ModelSet(std::span<const std::string> chosen, Warn warn) : warn_(std::move(warn)) {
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

std::string_view ModelSet::file_of(std::string_view kind) const {
  const auto own = chosen_.find(kind);
  return own == chosen_.end() ? built_in(kind) : own->second.bytes;
}

std::string ModelSet::checksums() const {
  std::vector<std::string_view> kinds = profile_kinds();
  kinds.insert(kinds.end(), {puzzles::RatingModel::kKind, puzzles::ThemeModel::kKind});
  std::string text;
  for (const std::string_view kind : kinds) {
    if (kind != human::Habits::kKind || chosen_.contains(kind))
      text += fmt::format("{:x} ", stable_hash(file_of(kind)));
  }
  return text;
}

std::vector<std::string_view> ModelSet::policy_kinds() { return {human::Policy::kKind, human::LookaheadPolicy::kKind}; }

std::vector<std::string_view> ModelSet::human_kinds() {
  std::vector<std::string_view> kinds = policy_kinds();
  kinds.insert(kinds.end(), {human::Habits::kKind, human::MissModel::kKind, human::MistakeModel::kKind,
                             human::StrengthModel::kKind, human::PlainModel::kKind, human::ThinkingModel::kKind});
  return kinds;
}

void ModelSet::check_pairing(std::string_view kind, learn::Fingerprint policy) const {
  const auto own = chosen_.find(kind);
  const auto basis = learn::ModelReader(file_of(kind)).basis();
  // A file without a record is from release 0.1. It may well belong to a policy that comes with it, but not to today's.
  if (!warn_ || (basis ? basis == policy : chosen_.contains(human::Policy::kKind))) return;
  warn_(
      fmt::format("{} was fitted on another policy than the one in use, so its figures may be off; `blindspot train "
                  "{}` fits one anew",
                  own == chosen_.end() ? fmt::format("the built-in {} model", kind) : own->second.name, kind));
}

human::Policy ModelSet::policy() const {
  using human::LookaheadPolicy;
  if (chosen_.contains(human::Policy::kKind)) {
    human::Policy own = load<human::Policy>();
    const bool fits = learn::ModelReader(file_of(LookaheadPolicy::kKind)).basis() == own.fingerprint();
    if (!fits && !chosen_.contains(LookaheadPolicy::kKind)) return own;
  }
  human::Policy policy = load_with(LookaheadPolicy::kKind, [&](std::string_view file) {
    return LookaheadPolicy::load(file_of(human::Policy::kKind), file);
  });
  check_pairing(LookaheadPolicy::kKind, policy.at_a_glance().fingerprint());
  return policy;
}

human::HumanModels ModelSet::human() const {
  const human::Policy crowd = policy();
  auto miss = load<human::MissModel>();
  if (miss.uses_policy()) check_pairing(human::MissModel::kKind, crowd.fingerprint());
  return {chosen_.contains(human::Habits::kKind) ? human::personal_policy(crowd, load_on<human::Habits>(crowd)) : crowd,
          crowd,
          std::move(miss),
          load_on<human::MistakeModel>(crowd),
          load_on<human::StrengthModel>(crowd),
          load_on<human::PlainModel>(crowd),
          load_on<human::ThinkingModel>(crowd)};
}

puzzles::PuzzleModels ModelSet::puzzles() const {
  const human::Policy crowd = policy();
  puzzles::PuzzleModels models{crowd, load_on<puzzles::RatingModel>(crowd), load<puzzles::ThemeModel>()};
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
