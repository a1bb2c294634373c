#include <algorithm>

#include "core/analysis/move_query.hpp"
#include "core/human/forecaster.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/batch.hpp"
#include "plugin/api/job.hpp"
#include "plugin/api/sources/query_row.hpp"
#include "plugin/api/sources/row_input.hpp"

namespace blindspot::api {

review::PositionReview Analyst::position(const PositionQuestion& question, const Job& job) {
  const human::HumanModels& people = human_models();
  Config limited = config();
  int& depth = limited.analysis.limits.depth;
  depth = std::min(depth, question.most_depth.value_or(depth));
  const review::ReviewOptions options = limited.review_options(question.rating);
  const human::Rating rating = options.rating.rating_of(Game(), question.history.current().turn());
  return review::review_position(question.history, question.tried, rating, options, people,
                                 *batch_with_engines(job).evaluator());
}

human::Prediction Analyst::predict(const analysis::MoveQuery& query, const Job& job) {
  const human::HumanModels& people = human_models();
  return human::predict(query, people, config().analysis, config().review_options().tempting, batch(job).evaluator());
}

void Analyst::predict_all(RowInput& rows, const Sink<const QueryRow&, const human::Prediction&>& sink, const Job& job) {
  const human::HumanModels& people = human_models();
  const human::TemptingOptions tempting = config().review_options().tempting;
  Batch work = batch(job);
  job.tell(WorkBegun{"positions", rows.count_rows()});
  work.run([&] { return rows.next(parse_query_row); },
           [&](const QueryRow& row) {
             return human::predict(row.query, people, config().analysis, tempting, work.evaluator());
           },
           [&](const QueryRow& row, const human::Prediction& prediction) {
             sink(row, prediction);
             job.tell(WorkDone{1});
           });
}

}  // namespace blindspot::api
