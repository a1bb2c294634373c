#include "core/puzzles/tag_model.hpp"

#include <algorithm>
#include <utility>

namespace blindspot::puzzles {
namespace {

learn::Features tag_features(const PuzzleInputs& inputs, features::FeatureChoice choice) {
  if (choice.set == features::FeatureSet::Full) return inputs.features;
  learn::Features features;
  features::add_raw_features(inputs.puzzle.history, inputs.puzzle.solution, choice, features);
  return features;
}

template <class Model>
Model load_model(std::string_view file) {
  learn::ModelReader reader(file, Model::kKind);
  return {TagClassifiers(reader)};
}

template <class Model>
std::string save_model(const Model& model) {
  learn::ModelWriter writer(Model::kKind);
  model.classifiers.save(writer);
  return writer.finish();
}

}  // namespace

void TagClassifiers::Examples::add(const PuzzleInputs& inputs, tactics::Themes own_tags, std::uint64_t game) {
  data.add(tag_features(inputs, choice), 0, game);
  tags.push_back(std::move(own_tags));
}

TagClassifiers::TagClassifiers(learn::ModelReader& reader) : choice_(features::FeatureChoice::load(reader)) {
  for (auto left = reader.get<std::uint32_t>(); left > 0; --left)
    learnt_.push_back({reader.get_text(), reader.get<double>(), learn::Predictor(reader)});
  learn::ModelReader::require(!learnt_.empty());
}

void TagClassifiers::save(learn::ModelWriter& writer) const {
  writer.put(choice_);
  writer.put(static_cast<std::uint32_t>(learnt_.size()));
  for (const auto& [tag, cut, predictor] : learnt_) {
    writer.put_text(tag);
    writer.put(cut);
    predictor.save(writer);
  }
}

std::map<std::string, TagClassifiers::Opinion, std::less<>> TagClassifiers::opinions(const PuzzleInputs& inputs) const {
  const learn::Features features = tag_features(inputs, choice_);
  std::map<std::string, Opinion, std::less<>> all;
  for (const auto& [tag, cut, predictor] : learnt_) all[tag] = {predictor.chance(features), cut};
  return all;
}

tactics::Themes ThemeModel::judgements() { return {"crushing", "advantage", "equality", "zugzwang", "opening"}; }

ThemeModel ThemeModel::load(std::string_view file) { return load_model<ThemeModel>(file); }
std::string ThemeModel::save() const { return save_model(*this); }

tactics::Themes ThemeModel::themes(const PuzzleInputs& inputs) const {
  tactics::Themes found = inputs.ruled;
  const std::string* likeliest_gain = nullptr;
  auto opinions = classifiers.opinions(inputs);
  if (fallback) opinions.merge(fallback->opinions(inputs));
  for (const auto& [theme, opinion] : opinions) {
    if (std::find(tactics::kGainThemes.begin(), tactics::kGainThemes.end(), theme) != tactics::kGainThemes.end()) {
      if (likeliest_gain == nullptr || opinion.chance > opinions.at(*likeliest_gain).chance) likeliest_gain = &theme;
    } else if (opinion.chance > opinion.cut) {
      found.insert(theme);
    } else {
      found.erase(theme);
    }
  }
  if (likeliest_gain != nullptr && !inputs.play.mates) found.insert(*likeliest_gain);
  // A puzzle has one phase.
  if (found.contains("endgame")) found.erase("opening");
  found.erase("middlegame");
  if (!found.contains("opening") && !found.contains("endgame")) found.emplace("middlegame");
  return found;
}

DifficultyModel DifficultyModel::load(std::string_view file) { return load_model<DifficultyModel>(file); }
std::string DifficultyModel::save() const { return save_model(*this); }

double DifficultyModel::chance_of_difficult(const PuzzleInputs& inputs) const {
  return classifiers.opinions(inputs).begin()->second.chance;
}

}  // namespace blindspot::puzzles
