#include "core/training/thesis/raw_model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "core/base/error.hpp"
#include "core/base/parallel.hpp"
#include "core/base/text.hpp"
#include "core/chess/piece.hpp"
#include "core/learn/model_file.hpp"
#include "core/learn/probability.hpp"
#include "core/training/classifier_training.hpp"

namespace blindspot::training {

double RawModel::BinaryModel::chance(std::span<const float> row) const {
  return classifier ? learn::sigmoid(classifier->log_odds(row)) : rate;
}

RawModel::RawModel(Task task, std::span<const Example> examples, const Recipe& recipe)
    : task_(task), kind_(recipe.classifier.kind), choice_(recipe.features), per_length_(recipe.per_length) {
  if (std::all_of(examples.begin(), examples.end(),
                  [&](const Example& example) { return example.label == examples[0].label; }))
    throw ModelError("too little to learn from: the " + std::to_string(examples.size()) +
                     " examples do not hold two classes");
  std::map<std::size_t, std::vector<const Example*>> by_bin;
  for (const Example& example : examples) by_bin[bin_of(example)].push_back(&example);
  std::vector<std::size_t> keys;
  for (const auto& [key, members] : by_bin) {
    check_training_size(kind_, members.size());
    keys.push_back(key);
    bins_[key];
  }
  learn::TrainingOptions options = recipe.classifier;
  if (per_length_) options.threads = 1;
  in_parallel(keys.size(), recipe.classifier.threads,
              [&](std::size_t at) { bins_.at(keys[at]) = train_bin(by_bin.at(keys[at]), options); });

  for (const auto& [key, bin] : bins_) {
    const auto& classifier = (bin.yes.classifier ? bin.yes : bin.draw).classifier;
    const auto shares = classifier ? classifier->importances() : std::vector<double>();
    const double weight = static_cast<double>(by_bin[key].size()) / static_cast<double>(examples.size());
    for (std::size_t column = 0; column < shares.size(); ++column)
      importances_[bin.columns[column].substr(0, bin.columns[column].find('.'))] += weight * shares[column];
  }
}

RawModel::Bin RawModel::train_bin(std::span<const Example* const> examples,
                                  const learn::TrainingOptions& options) const {
  learn::Dataset draws;
  learn::Dataset yeses;
  for (const Example* example : examples) {
    const learn::Features seen = features(*example);
    if (task_ == Task::Result) draws.add(seen, example->label == kDraw, example->game);
    const int yes = is_about_games(task_) ? index(example->history.current().turn()) : 1;
    if (example->label != kDraw) yeses.add(seen, example->label == yes, example->game);
  }
  const auto train = [&](const learn::Dataset& data) {
    BinaryModel query{(static_cast<double>(data.count(1)) + 0.5) / static_cast<double>(data.size() + 1)};
    if (std::min(data.count(0), data.count(1)) >= 3) query.classifier = train_classifier(data, options);
    return query;
  };
  return {(task_ == Task::Result ? draws : yeses).columns(), train(draws), train(yeses)};
}

learn::Features RawModel::features(const Example& example) const {
  features::FeatureChoice choice = choice_;
  if (per_length_)
    choice.window.before =
        static_cast<std::uint8_t>(std::min<std::size_t>(choice.window.before, example.history.plies()));
  learn::Features features;
  features::add_raw_features(example.history, example.line, choice, features);
  if (is_about_games(task_) && !per_length_) {
    features.begin("length");
    features.add("plies", example.history.plies());
    features.add("white_to_move", example.history.current().turn() == Color::White);
  }
  return features;
}

std::vector<double> RawModel::chances(const Example& example) const {
  const auto found = bins_.find(bin_of(example));
  const Bin unknown;
  const Bin& bin = found == bins_.end() ? unknown : found->second;
  const auto row = features(example).pick(bin.columns);
  const double yes = bin.yes.chance(row);
  if (!is_about_games(task_)) return {1 - yes, yes};
  const double white = example.history.current().turn() == Color::White ? yes : 1 - yes;
  if (task_ == Task::Winner) return {white, 1 - white};
  const double draw = bin.draw.chance(row);
  return {(1 - draw) * white, (1 - draw) * (1 - white), draw};
}

RawModel::RawModel(Task task, std::string_view file) : task_(task) {
  learn::ModelReader reader(file, name(task));
  kind_ = reader.get<learn::ClassifierKind>();
  choice_ = features::FeatureChoice::load(reader);
  per_length_ = reader.get<std::uint8_t>() != 0;
  for (auto left = reader.get<std::uint32_t>(); left > 0; --left) {
    Bin& bin = bins_[reader.get<std::uint32_t>()];
    bin = {reader.get_texts()};
    for (BinaryModel* query : {&bin.draw, &bin.yes}) {
      query->rate = reader.get<double>();
      learn::ModelReader::require(query->rate >= 0 && query->rate <= 1);
      if (reader.get<std::uint8_t>() != 0)
        query->classifier = learn::load_classifier(kind_, reader, bin.columns.size());
    }
  }
}

std::string importance_text(const RawModel& model) {
  std::multimap<double, std::string, std::greater<>> by_share;
  for (const auto& [group, share] : model.importances()) by_share.emplace(share, group);
  std::vector<std::string> parts;
  for (const auto& [share, group] : by_share) {
    if (parts.size() < 10) parts.push_back(fmt::format("{} {:.1f}%", group, 100 * share));
  }
  return join(parts, ", ");
}

std::string RawModel::save() const {
  learn::ModelWriter writer(name(task_));
  writer.put(kind_);
  writer.put(choice_);
  writer.put<std::uint8_t>(per_length_ ? 1 : 0);
  writer.put(static_cast<std::uint32_t>(bins_.size()));
  for (const auto& [key, bin] : bins_) {
    writer.put(static_cast<std::uint32_t>(key));
    writer.put_texts(bin.columns);
    for (const BinaryModel* query : {&bin.draw, &bin.yes}) {
      writer.put(query->rate);
      writer.put<std::uint8_t>(query->classifier ? 1 : 0);
      if (query->classifier) query->classifier->save(writer);
    }
  }
  return writer.finish();
}

}  // namespace blindspot::training
