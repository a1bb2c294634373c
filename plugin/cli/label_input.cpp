#include "plugin/cli/label_input.hpp"

#include "core/human/forecaster.hpp"
#include "plugin/cli/batch.hpp"
#include "plugin/cli/row_input.hpp"

namespace blindspot {
namespace {

struct LabelRow {
  Origin origin;
  MissExample example;
};

Expected<LabelRow> parse_row(const CsvReader::Row& row, const Origin& origin) {
  auto question = parse_question(row);
  if (!question) return question.failure();
  auto deep = parse_deep_view(row, *question);
  if (!deep) return deep.failure();
  const auto missed = parse_missed(row["missed"]);
  if (!missed) return missed.failure();
  return LabelRow{origin, {{std::move(*question), std::move(*deep)}, *missed, origin.game}};
}

}  // namespace

std::vector<MissExample> read_labels(const std::vector<std::string>& files, const Settings& settings, bool with_search,
                                     Console& console) {
  constexpr std::array<std::string_view, 7> kColumns{"moves", "rating",       "best",  "line",
                                                     "score", "second_score", "missed"};
  RowInput input(files, kColumns, console);
  Batch batch(settings.pool, console, with_search);
  std::vector<MissExample> examples;
  console.begin_progress("labels", input.count_rows());
  batch.run([&] { return input.next(parse_row); },
            [&](const LabelRow& row) {
              return with_search ? batch.evaluator()->search(
                                       shallow_search(row.example.subject.question.history, settings.analysis.limits))
                                 : Search();
            },
            [&](LabelRow& row, Search& search) {
              row.example.subject.shallow = std::move(search.iterations);
              examples.push_back(std::move(row.example));
              console.advance(1);
            });
  return examples;
}

}  // namespace blindspot
