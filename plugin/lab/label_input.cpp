#include "plugin/lab/label_input.hpp"

#include <array>
#include <string_view>
#include <utility>

#include "core/analysis/search.hpp"
#include "core/base/expected.hpp"
#include "core/formats/csv.hpp"
#include "core/formats/label_row.hpp"
#include "core/human/forecaster.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/batch.hpp"
#include "plugin/api/sources/origin.hpp"
#include "plugin/api/sources/row_input.hpp"
#include "plugin/cli/make_analyst.hpp"

namespace blindspot::lab {
namespace {

struct LabelRow {
  api::Origin origin;
  training::MissExample example;
};

Expected<LabelRow> parse_row(const formats::CsvReader::Row& row, const api::Origin& origin) {
  auto query = formats::parse_query(row);
  if (!query) return query.failure();
  auto deep = formats::parse_deep_view(row, *query);
  if (!deep) return deep.failure();
  const auto missed = formats::parse_missed(row["missed"]);
  if (!missed) return missed.failure();
  return LabelRow{origin, {{std::move(*query), std::move(*deep)}, *missed, origin.game}};
}

}  // namespace

std::vector<training::MissExample> read_labels(const std::vector<std::string>& files, const api::Config& settings,
                                               bool with_search, cli::Console& console) {
  constexpr std::array<std::string_view, 7> kColumns{"moves", "rating",       "best",  "line",
                                                     "score", "second_score", "missed"};
  api::RowInput input(files, kColumns, console.job());
  api::Analyst analyst = cli::make_analyst(settings, {}, console);
  api::Batch batch = analyst.batch(console.job(), with_search);
  std::vector<training::MissExample> examples;
  console.begin_progress("labels", input.count_rows());
  batch.run([&] { return input.next(parse_row); },
            [&](const LabelRow& row) {
              return with_search ? batch.evaluator()->search(human::shallow_search(row.example.subject.query.history,
                                                                                   settings.analysis.limits))
                                 : analysis::Search();
            },
            [&](LabelRow& row, analysis::Search& search) {
              row.example.subject.shallow = std::move(search.iterations);
              examples.push_back(std::move(row.example));
              console.advance(1);
            });
  return examples;
}

}  // namespace blindspot::lab
