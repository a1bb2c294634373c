#include "plugin/cli/review_job.hpp"

#include "core/annotation/own_notes.hpp"

namespace blindspot {

void review_games(const GameJob& job, GameInput& input, const HumanModels& models, Batch& batch, Console& console,
                  const std::function<void(InputGame&, const Review&)>& take) {
  const Settings settings = job.settings();
  const ReviewOptions options{settings.analysis, settings.tempting, settings.rating};
  AssumedRatingNote assumed;
  console.begin_progress("positions", input.count_positions());
  batch.run([&] { return input.next(); },
            [&](InputGame& record) {
              strip_notes(record.game);
              return review_game(record.game, job.task(record.game, settings, console), options, models,
                                 *batch.evaluator());
            },
            [&](InputGame& record, const Review& review) {
              for (const Color side : kColors) {
                if (review.judged[side]) assumed.check(review.ratings[side], console);
              }
              take(record, review);
            });
}

}  // namespace blindspot
