#include "plugin/render/plan_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <span>

#include "core/base/text.hpp"
#include "core/study/plan/plan_wording.hpp"
#include "core/study/profile/wording.hpp"
#include "plugin/render/wrapping.hpp"

namespace blindspot::render {

std::string plan_text(const study::PlayerProfile& profile) {
  constexpr std::size_t kExamplesShown = 2;
  const study::Plan& plan = profile.plan;
  const study::PlanWording wording(plan, profile.rating);
  std::string text = wrapped("What to train.", wording.introduction);
  for (std::size_t at = 0; at < plan.items.size(); ++at) {
    const study::PlanItem& item = plan.items[at];
    const study::PlanWording::Item& said = wording.items[at];
    const study::CauseText& cause = text_of(item.total.cause);
    text += fmt::format("\n{}. {}\n", at + 1, cause.name);
    text += wrapped("  ", fmt::format("{} {} {}", said.cost, said.verdict, said.trend));
    text += wrapped("   Habit:", said.advice) + wrapped("   Target:", said.target);
    if (item.since)
      text += wrapped("   Since:", item.since->games == 0 ? "There is no game from that day on." : said.since);
    for (const study::PlanExample& example :
         std::span(item.examples).first(std::min(item.examples.size(), kExamplesShown))) {
      const std::string against = example.opponent.empty() ? "" : ", against " + printable(example.opponent);
      text += wrapped("   -",
                      fmt::format("Game {}{}: {}", example.game, against, study::in_words(example, item.total.cause)));
    }
  }
  for (const study::BlindSpot& spot : profile.blind_spots) {
    if (!spot.cause || !plan.has_item(*spot.cause) || !spot.findings.empty())
      text += '\n' + wrapped("A blind spot.", name_of(spot, profile) + ". " + in_words(spot, profile));
  }
  if (!wording.strength.empty()) text += '\n' + wrapped("A strength.", wording.strength);
  if (!wording.remarks.empty()) text += '\n' + wrapped("Note.", join(wording.remarks, " "));
  return text;
}

std::string causes_table(const study::Plan& plan) {
  std::string text;
  for (const study::CauseCost& cost : plan.causes.values) {
    if (cost.cause == study::kCauses[0] || cost.cause == study::Cause::Converting)
      text += fmt::format("\n times     you   peers  excess   points lost in 100 games, by {}\n",
                          is_habit(cost.cause) ? "habit" : "cause");
    if (cost.games == 0) continue;
    text += fmt::format("{:>6}  {:>6.1f}  {:>6.1f}  {:>+6.1f}   {}{}\n", cost.times, cost.cost, cost.peers, cost.excess,
                        text_of(cost.cause).name, cost.stands_out() ? "  <- stands out" : "");
  }
  return text;
}

}  // namespace blindspot::render
