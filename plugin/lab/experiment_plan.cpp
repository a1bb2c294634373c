#include "plugin/lab/experiment_plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <string_view>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/features/raw_moves.hpp"
#include "core/learn/classifier.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/api/toml_entries.hpp"
#include "plugin/cli/command.hpp"

namespace blindspot::lab {
namespace {

using Arm = ExperimentPlan::Arm;

template <std::size_t Count>
std::size_t one_of(const std::array<std::string_view, Count>& names, std::string_view value) {
  const std::size_t at = cli::index_among(names, value);
  if (at == Count) throw UsageError(in_quotes(value) + " is not one of " + join(names, ", "));
  return at;
}

/// False if the key is not one that may list several values.
bool set_in_arm(Arm& arm, std::string_view key, std::string_view value) {
  if (key == "theme") {
    arm.theme = value;
  } else if (key == "classifier") {
    if (value != "majority" && value != "last-mover" && value != "engine") one_of(learn::kClassifierNames, value);
    arm.recipe.classifier = value;
  } else if (key == "features") {
    arm.recipe.features = features::kFeatureSetNames[one_of(features::kFeatureSetNames, value)];
  } else if (key == "before") {
    arm.recipe.before = api::number_within<int>(value, 0, features::MoveWindow::kMostBefore);
  } else if (key == "after") {
    arm.recipe.after = api::number_within<int>(value, 0, features::MoveWindow::kMostAfter);
  } else if (key == "depth") {
    arm.depth = api::number_within(value, 1, 200);
  } else if (key == "per_length") {
    arm.recipe.per_length = one_of(std::array<std::string_view, 2>{"false", "true"}, value) == 1;
  } else {
    return false;
  }
  return true;
}

void apply(ExperimentPlan& plan, std::string_view key, const std::string& value, bool quick) {
  const auto size = [&] {
    return static_cast<std::size_t>(std::max(api::number_within(value, 1, 1'000'000'000) / (quick ? 20 : 1), 1));
  };
  ExperimentPlan::Source& source = key.starts_with("train") ? plan.train : plan.test;
  if (key == "task") {
    plan.task = static_cast<training::Task>(one_of(training::kTaskNames, value));
  } else if (key == "train" || key == "test") {
    source.file = value;
  } else if (key == "train_records" || key == "test_records") {
    source.records = size();
  } else if (key == "train_examples" || key == "test_examples") {
    source.examples = size();
  } else if (key == "every") {
    plan.every = api::number_within(value, 1, 1000);
  } else if (key == "rates") {
    plan.balanced = one_of(std::array<std::string_view, 2>{"natural", "balanced"}, value) == 1;
  } else {
    auto values = words(value);
    if (values.empty()) throw UsageError("it is empty");
    if (quick && key != "classifier") values.resize(1);
    std::vector<Arm> product;
    for (const Arm& arm : plan.arms) {
      for (const std::string_view one : values) {
        if (!set_in_arm(product.emplace_back(arm), key, one)) throw UsageError("there is no such setting");
      }
    }
    plan.arms = std::move(product);
  }
}

}  // namespace

std::vector<ExperimentPlan> read_experiment(const std::string& file, bool quick) {
  auto entries = api::toml_entries(api::read_toml_file(file), file);
  std::stable_sort(entries.begin(), entries.end(),
                   [](const api::TomlEntry& a, const api::TomlEntry& b) { return a.line < b.line; });
  using Table = std::map<std::string, api::TomlEntry>;
  Table shared;
  std::vector<std::pair<std::string, Table>> tables;
  for (const api::TomlEntry& entry : entries) {
    const std::size_t dot = entry.key.rfind('.');
    const std::string table = dot == std::string::npos ? "" : entry.key.substr(0, dot);
    if (!table.empty() && (tables.empty() || tables.back().first != table)) tables.emplace_back(table, shared);
    (table.empty() ? shared : tables.back().second)[entry.key.substr(dot + 1)] = entry;
  }
  if (tables.empty()) tables.emplace_back("", shared);

  std::vector<ExperimentPlan> plans;
  for (const auto& [name, table] : tables) {
    ExperimentPlan plan{.experiment = std::filesystem::path(file).stem(), .table = name, .arms = {{}}};
    std::string settings = quick ? "quick" : "";
    for (const auto& [key, entry] : table) {
      settings += fmt::format(";{}={}", key, entry.value);
      try {
        if (!entry.type) throw UsageError("write a list as text, such as \"1 2 3\"");
        apply(plan, key, entry.value, quick);
      } catch (const UsageError& error) {
        throw UsageError(fmt::format("{}:{}: {}: {}", file, entry.line, printable(key), error.what()));
      }
    }
    for (const char* key :
         {"task", "train", "test", "classifier", plan.task == training::Task::Theme ? "theme" : "task"}) {
      if (!table.contains(key)) throw UsageError(fmt::format("{}: [{}] has no {}", file, printable(name), key));
    }
    plan.fingerprint = fmt::format("s{:08x}", stable_hash(settings) >> 32);
    // Nothing can be learnt from no moves at all, and a list of windows need not spare that corner.
    std::erase_if(plan.arms, [](const Arm& arm) { return arm.recipe.before == 0 && arm.recipe.after == 0; });
    plans.push_back(std::move(plan));
  }
  return plans;
}

}  // namespace blindspot::lab
