#pragma once

#include "core/annotation/review.hpp"
#include "plugin/cli/batch.hpp"
#include "plugin/cli/game_input.hpp"
#include "plugin/cli/game_job.hpp"

namespace blindspot {

/// Reviews the job's games, with any earlier notes of ours taken out, and hands them to `take` in their order.
void review_games(const GameJob& job, GameInput& input, const HumanModels& models, Batch& batch, Console& console,
                  const std::function<void(InputGame&, const Review&)>& take);

}  // namespace blindspot
