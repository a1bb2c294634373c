#include "core/training/tree_boosting.hpp"

#include <fmt/core.h>
#include <xgboost/c_api.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/base/error.hpp"
#include "core/learn/boosted_trees.hpp"
#include "core/learn/classifier.hpp"
#include "core/learn/dataset.hpp"
#include "core/learn/probability.hpp"
#include "core/learn/tree_list.hpp"

namespace blindspot::training {
namespace {

/// From XGBoost's dump of one tree.
void copy_node(const nlohmann::json& node, std::uint32_t at, learn::TreeList& trees) {
  if (node.contains("leaf")) return trees.set_value(at, node["leaf"]);
  const std::size_t column = std::stoul(node["split"].get<std::string>().substr(1));  // "f12"
  const std::uint32_t left = trees.split(at, column, node["split_condition"], node["missing"] == node["no"]);
  for (const auto& child : node["children"]) copy_node(child, child["nodeid"] == node["yes"] ? left : left + 1, trees);
}

void check(int status) {
  if (status != 0) throw ModelError(std::string("XGBoost failed: ") + XGBGetLastError());
}

using Handle = std::unique_ptr<void, int (*)(void*)>;

Handle make_matrix(const learn::Dataset& data, const learn::BoostedTrees& trees) {
  DMatrixHandle raw = nullptr;
  check(XGDMatrixCreateFromMat(data.values().data(), data.size(), data.columns().size(), learn::kMissing, &raw));
  Handle matrix(raw, XGDMatrixFree);
  std::vector<float> starts;
  for (std::size_t at = 0; at < data.size(); ++at) starts.push_back(trees.start(data.row(at)));
  check(XGDMatrixSetFloatInfo(raw, "label", data.labels().data(), data.size()));
  check(XGDMatrixSetFloatInfo(raw, "base_margin", starts.data(), data.size()));
  return matrix;
}

Handle make_booster(std::array<DMatrixHandle, 2> matrices, const learn::TrainingOptions& options) {
  BoosterHandle raw = nullptr;
  check(XGBoosterCreate(matrices.data(), matrices.size(), &raw));
  Handle booster(raw, XGBoosterFree);
  // One thread: the result is then the same everywhere, and the folds of a predictor already run side by side.
  const std::vector<std::pair<const char*, std::string>> parameters{{"objective", "binary:logistic"},
                                                                    {"eval_metric", "logloss"},
                                                                    {"tree_method", "hist"},
                                                                    {"max_bin", "64"},
                                                                    {"nthread", "1"},
                                                                    {"verbosity", "0"},
                                                                    {"seed", std::to_string(options.seed)},
                                                                    {"max_depth", std::to_string(options.tree_depth)},
                                                                    {"eta", fmt::format("{}", options.tree_rate)},
                                                                    {"subsample", "0.7"},
                                                                    {"colsample_bytree", "0.5"},
                                                                    {"min_child_weight", "8"},
                                                                    {"lambda", "20"}};
  for (const auto& [name, value] : parameters) check(XGBoosterSetParam(raw, name, value.c_str()));
  return booster;
}

/// Returns how many of the trees grown are worth keeping.
int boost(BoosterHandle booster, DMatrixHandle training, DMatrixHandle validation) {
  constexpr int kMostTrees = 600;
  constexpr int kPatience = 50;
  double least_loss = std::numeric_limits<double>::max();
  int best_count = 0;
  for (int round = 0; round < std::min(kMostTrees, best_count + kPatience); ++round) {
    check(XGBoosterUpdateOneIter(booster, round, training));
    const char* name = "validation";
    const char* report = nullptr;
    check(XGBoosterEvalOneIter(booster, round, &validation, &name, 1, &report));
    const std::string text = report;  // "[7] validation-logloss:0.41"
    if (const double loss = std::stod(text.substr(text.rfind(':') + 1)); loss < least_loss) {
      least_loss = loss;
      best_count = round + 1;
    }
  }
  return best_count;
}

}  // namespace

std::unique_ptr<learn::Classifier> train_trees(const learn::Dataset& training, const learn::Dataset& validation,
                                               const learn::TrainingOptions& options) {
  const auto& columns = training.columns();
  const auto anchor = std::find(columns.begin(), columns.end(), options.anchor);
  const auto positives = static_cast<double>(training.count(1));
  const auto anchor_column =
      static_cast<std::uint16_t>(anchor == columns.end() ? learn::BoostedTrees::kNoAnchor : anchor - columns.begin());
  const auto base = static_cast<float>(learn::logit(positives / static_cast<double>(training.size())));
  const learn::BoostedTrees untrained(anchor_column, base);
  const Handle training_matrix = make_matrix(training, untrained);
  const Handle validation_matrix = make_matrix(validation, untrained);
  const Handle booster = make_booster({training_matrix.get(), validation_matrix.get()}, options);
  const int kept = boost(booster.get(), training_matrix.get(), validation_matrix.get());

  bst_ulong grown = 0;
  const char** dumps = nullptr;
  check(XGBoosterDumpModelEx(booster.get(), "", 0, "json", &grown, &dumps));
  learn::TreeList trees;
  for (const char* dump : std::span(dumps, grown).first(kept))
    copy_node(nlohmann::json::parse(dump), trees.add_root(), trees);
  return std::make_unique<learn::BoostedTrees>(anchor_column, base, std::move(trees));
}

}  // namespace blindspot::training
