#include "plugin/lab/tables/confusion_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>

#include "core/analysis/search.hpp"
#include "core/base/error.hpp"
#include "plugin/api/sources/origin.hpp"
#include "plugin/lab/tables/scoreboard.hpp"

namespace blindspot::lab {

std::string confusion_table(training::Task task, std::vector<NamedClassifications> entries) {
  const training::Classifications ours = entries.front().classifications;
  if (ours.empty()) throw Error("the input holds no examples to measure on");
  entries.insert(entries.begin() + 1, {"majority class", training::by_majority(ours)});
  std::string text = table_line("", {"accuracy", "mean recall", "examples"});
  for (const auto& [name, classifications] : entries) {
    text += table_line(
        name, {estimate_text(training::accuracy_of(classifications)),
               fmt::format("{:.3f}", training::mean_recall(classifications)), std::to_string(classifications.size())});
  }
  const auto classes = training::class_names(task);
  std::vector<std::string> cells;
  for (const std::string_view predicted : classes) cells.push_back(fmt::format("said {}", predicted));
  text += '\n' + table_line("confusion matrix", cells);
  for (int truth = 0; truth < std::ssize(classes); ++truth) {
    for (int predicted = 0; predicted < std::ssize(classes); ++predicted) {
      cells[predicted] = std::to_string(std::count_if(ours.begin(), ours.end(), [&](const training::Classification& v) {
        return v.truth == truth && v.predicted == predicted;
      }));
    }
    text += table_line(fmt::format("was {}", classes[truth]), cells);
  }
  return text + '\n';
}

std::vector<training::Classifications> ask_engine(training::Task task, std::span<const training::Example> examples,
                                                  std::span<const int> depths, api::Batch& batch) {
  struct Asked {
    api::Origin origin;
    const training::Example* example;
  };
  std::vector<training::Classifications> by_depth(depths.size());
  std::size_t next = 0;
  batch.run(
      [&] {
        return next == examples.size()
                   ? std::nullopt
                   : std::optional(Asked{{"example", next + 1, "the engine's baseline"}, &examples[next++]});
      },
      [&](const Asked& asked) {
        const auto request = training::baseline_search(*asked.example, *std::max_element(depths.begin(), depths.end()));
        return request ? batch.evaluator()->search(*request) : analysis::Search();
      },
      [&](const Asked& asked, const analysis::Search& search) {
        for (std::size_t at = 0; at < depths.size(); ++at)
          by_depth[at].push_back(
              training::by_engine(task, *asked.example, analysis::up_to_depth(search.iterations, depths[at])));
      });
  return by_depth;
}

}  // namespace blindspot::lab
