#include "core/puzzles/tag_model.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace blindspot {
namespace {

Features tag_features(const PuzzleInputs& inputs, FeatureChoice choice) {
  if (choice.set == FeatureSet::Full) return inputs.features;
  Features features;
  add_raw_features(inputs.puzzle.setting, inputs.puzzle.solution, choice, features);
  return features;
}

double cut_of_best_f1(Forecasts forecasts) {
  std::vector<Forecast> sorted(forecasts.begin(), forecasts.end());
  std::sort(sorted.begin(), sorted.end(), [](const Forecast& a, const Forecast& b) { return a.chance > b.chance; });
  const double positives = base_rate(forecasts) * static_cast<double>(sorted.size());
  double hits = 0;
  double best = 0;
  double cut = 0.5;
  for (std::size_t given = 1; given < sorted.size(); ++given) {
    hits += sorted[given - 1].happened ? 1 : 0;
    const double f1 = 2 * hits / (positives + static_cast<double>(given));
    if (f1 <= best || sorted[given].chance == sorted[given - 1].chance) continue;
    best = f1;
    cut = (sorted[given - 1].chance + sorted[given].chance) / 2;
  }
  return cut;
}

template <class Model>
Model load_model(std::string_view file) {
  ModelReader reader(file, Model::kKind);
  return {TagClassifiers(reader)};
}

template <class Model>
std::string save_model(const Model& model) {
  ModelWriter writer(Model::kKind);
  model.classifiers.save(writer);
  return writer.finish();
}

}  // namespace

void TagClassifiers::Examples::add(const PuzzleInputs& inputs, Themes tags, std::uint64_t game) {
  data_.add(tag_features(inputs, choice_), 0, game);
  tags_.push_back(std::move(tags));
}

TagClassifiers::TagClassifiers(Examples examples, const Themes& tags, TrainingOptions options,
                               const TrainingReport& report, const std::function<void(const std::string&)>& skipped)
    : choice_(examples.choice_) {
  options.tree_rate = 0.2;  // tags are nearly free of noise, so a few bold trees do
  check_training_size(options.kind, options.balanced ? 0 : examples.data_.size());
  for (const std::string& tag : tags) {
    for (std::size_t at = 0; at < examples.tags_.size(); ++at)
      examples.data_.set_label(at, examples.tags_[at].contains(tag) ? 1 : 0);
    try {
      std::vector<Forecast> cross_validated;
      Predictor predictor(examples.data_, options, cross_validated);
      report(tag, cross_validated);
      learnt_.push_back({tag, cut_of_best_f1(cross_validated), std::move(predictor)});
    } catch (const ModelError& error) {
      if (tags.size() == 1) throw;
      skipped(tag + ": " + error.what());
    }
  }
  if (learnt_.empty()) throw ModelError("no theme has enough examples to learn from");
}

TagClassifiers::TagClassifiers(ModelReader& reader) : choice_(FeatureChoice::load(reader)) {
  for (auto left = reader.get<std::uint32_t>(); left > 0; --left)
    learnt_.push_back({reader.get_text(), reader.get<double>(), Predictor(reader)});
  ModelReader::require(!learnt_.empty());
}

void TagClassifiers::save(ModelWriter& writer) const {
  writer.put(choice_);
  writer.put(static_cast<std::uint32_t>(learnt_.size()));
  for (const auto& [tag, cut, predictor] : learnt_) {
    writer.put_text(tag);
    writer.put(cut);
    predictor.save(writer);
  }
}

std::map<std::string, TagClassifiers::Opinion, std::less<>> TagClassifiers::opinions(const PuzzleInputs& inputs) const {
  const Features features = tag_features(inputs, choice_);
  std::map<std::string, Opinion, std::less<>> all;
  for (const auto& [tag, cut, predictor] : learnt_) all[tag] = {predictor.chance(features), cut};
  return all;
}

Themes ThemeModel::judgements() { return {"crushing", "advantage", "equality", "zugzwang", "opening"}; }

ThemeModel ThemeModel::load(std::string_view file) { return load_model<ThemeModel>(file); }
std::string ThemeModel::save() const { return save_model(*this); }

Themes ThemeModel::themes(const PuzzleInputs& inputs) const {
  Themes found = inputs.ruled;
  const std::string* likeliest_gain = nullptr;
  auto opinions = classifiers.opinions(inputs);
  if (fallback) opinions.merge(fallback->opinions(inputs));
  for (const auto& [theme, opinion] : opinions) {
    if (std::find(kGainThemes.begin(), kGainThemes.end(), theme) != kGainThemes.end()) {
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

}  // namespace blindspot
