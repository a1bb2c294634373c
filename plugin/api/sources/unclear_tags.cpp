#include "plugin/api/sources/unclear_tags.hpp"

#include <fmt/core.h>

#include <cstddef>
#include <string>
#include <utility>

#include "core/base/text.hpp"
#include "core/formats/game_filter.hpp"
#include "plugin/api/job.hpp"
#include "plugin/api/sources/origin.hpp"

namespace blindspot::api {

void UnclearTags::add(const formats::Admission& admission, const Origin& origin) {
  constexpr std::size_t kMostExamples = 5;
  if (!admission.unclear) return;
  const auto& [cause, value] = *admission.unclear;
  Tally& tally = tallies_.try_emplace({admission.is_admitted, cause}, Tally{origin}).first->second;
  if (++tally.games <= kMostExamples)
    tally.examples.push_back(fmt::format("{}game {}", value.empty() ? "" : in_quotes(value) + " in ", origin.index));
}

void UnclearTags::tell(const Job& job) {
  for (const auto& [kind, tally] : std::exchange(tallies_, {})) {
    const auto& [is_admitted, cause] = kind;
    const std::string games = fmt::format("{} game{}", tally.games, tally.games == 1 ? "" : "s");
    job.tell(Notice{fmt::format("{} {} ({}{})", is_admitted ? "in " + games + ',' : games + " left out:", cause,
                                join(tally.examples, ", "), tally.games > tally.examples.size() ? ", and more" : ""),
                    tally.first.file, tally.first.line});
  }
}

}  // namespace blindspot::api
