#include "plugin/cli/verdict_table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "plugin/cli/origin.hpp"
#include "plugin/cli/scoreboard.hpp"

namespace blindspot {

std::string verdict_table(Task task, std::vector<NamedVerdicts> entries) {
  const Verdicts ours = entries.front().verdicts;
  if (ours.empty()) throw Error("the input holds no examples to measure on");
  entries.insert(entries.begin() + 1, {"majority class", by_majority(ours)});
  std::string text = table_line("", {"accuracy", "mean recall", "examples"});
  for (const auto& [name, verdicts] : entries) {
    text += table_line(name, {estimate_text(accuracy_of(verdicts)), fmt::format("{:.3f}", mean_recall(verdicts)),
                              std::to_string(verdicts.size())});
  }
  const auto classes = class_names(task);
  std::vector<std::string> cells;
  for (const std::string_view named : classes) cells.push_back(fmt::format("said {}", named));
  text += '\n' + table_line("confusion matrix", cells);
  for (int truth = 0; truth < std::ssize(classes); ++truth) {
    for (int named = 0; named < std::ssize(classes); ++named) {
      cells[named] = std::to_string(std::count_if(
          ours.begin(), ours.end(), [&](const Verdict& v) { return v.truth == truth && v.named == named; }));
    }
    text += table_line(fmt::format("was {}", classes[truth]), cells);
  }
  return text + '\n';
}

std::vector<Verdicts> ask_engine(Task task, std::span<const Example> examples, std::span<const int> depths,
                                 Batch& batch) {
  struct Asked {
    Origin origin;
    const Example* example;
  };
  std::vector<Verdicts> by_depth(depths.size());
  std::size_t next = 0;
  batch.run(
      [&] {
        return next == examples.size()
                   ? std::nullopt
                   : std::optional(Asked{{"example", next + 1, "the engine's baseline"}, &examples[next++]});
      },
      [&](const Asked& asked) {
        const auto request = baseline_search(*asked.example, *std::max_element(depths.begin(), depths.end()));
        return request ? batch.evaluator()->search(*request) : Search();
      },
      [&](const Asked& asked, const Search& search) {
        for (std::size_t at = 0; at < depths.size(); ++at)
          by_depth[at].push_back(by_engine(task, *asked.example, up_to_depth(search.iterations, depths[at])));
      });
  return by_depth;
}

}  // namespace blindspot
