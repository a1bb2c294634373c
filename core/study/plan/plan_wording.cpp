#include "core/study/plan/plan_wording.hpp"

#include <fmt/core.h>

#include <cstddef>
#include <string_view>

#include "core/base/text.hpp"
#include "core/explain/catalogue.hpp"
#include "core/explain/wording.hpp"
#include "core/review/note.hpp"

namespace blindspot::study {
namespace {

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string points(double amount) { return amount < 0.5 ? "less than 1" : fmt::format("{:.0f}", amount); }

std::string how_often(const PlanItem& item, const Plan& plan) {
  const CauseCost& cost = item.total;
  if (cost.cause == Cause::Converting)
    return fmt::format("You won {} of the {} in which you had a winning position.", plan.winning_games - cost.times,
                       counted(plan.winning_games, "game"));
  if (cost.cause == Cause::LosingOnTime)
    return fmt::format("You lost {} of {} on time.", cost.times, counted(cost.games, "game"));
  if (cost.cause == Cause::BurningTime)
    return fmt::format("In {} of {} you thought long over easy moves, and then paid for it on the clock.", cost.times,
                       counted(cost.games, "game"));
  const std::string what = cost.cause == Cause::Haste ? ", made in under half the time that your peers take there"
                           : cost.cause == Cause::Collapsing ? ", made within three moves of another"
                           : cost.cause == Cause::RepeatedOpeningErrors
                               ? ", which you had made in the same position before"
                               : "";
  return fmt::format("{} in {}{}{}.", counted(cost.times, "error"), counted(cost.games, "game"), what,
                     item.queens == 0 ? "" : fmt::format("; {} lost the queen", item.queens));
}

std::string verdict_on(const CauseCost& cost) {
  if (cost.stands_out()) return "This is a blind spot of yours: it stands out from your peers.";
  if (cost.z >= 1) return "That is more than your peers, but it may still be luck.";
  return "Everybody at your level loses much by this, so it is a good place to get ahead.";
}

std::string trend_of(const PlanItem& item) {
  using Trend = PlanItem::Trend;
  if (item.trend == Trend::Unknown) return "";
  return fmt::format("{}: {} in the earlier half of these games, {} in the later.",
                     item.trend == Trend::Improving   ? "Improving"
                     : item.trend == Trend::Worsening ? "Getting worse"
                                                      : "No clear change yet",
                     points(item.cost_before), points(item.cost_since));
}

void add_remarks(std::vector<std::string>& remarks, const Plan& plan) {
  if (plan.causes[Cause::Haste].games < Plan::kFewestGames)
    remarks.emplace_back("Too few of these games have clock times to say anything of haste or time trouble.");
  if (plan.games < Plan::kFewestForTrend) {
    remarks.push_back(
        fmt::format("From {} games on, the plan also says whether you are improving.", Plan::kFewestForTrend));
  } else if (plan.dated_games < Plan::kFewestForTrend) {
    remarks.emplace_back("Too few of these games have dates to say whether you are improving.");
  }
  if (plan.speeds.size() > 1) {
    std::vector<std::string> parts;
    for (const auto& [speed, games] : plan.speeds) parts.push_back(fmt::format("{} {}", games, name(speed)));
    remarks.push_back(fmt::format(
        "These games are of several speeds ({}). Each is compared with games of its own speed.", join(parts, ", ")));
  }
  if (plan.speeds.empty())
    remarks.emplace_back("These games name no time control, so they are compared with rapid games.");
}

}  // namespace

PlanWording::PlanWording(const Plan& plan, const human::Rating& scale) {
  if (plan.duplicates > 0)
    remarks.push_back(fmt::format("Games that came again are counted once ({}).", plan.duplicates));
  if (plan.games < Plan::kFewestGames) {
    introduction = fmt::format("There are too few games to tell what to train: {}, where a plan takes {}.", plan.games,
                               Plan::kFewestGames);
    return;
  }
  introduction = fmt::format("From {}, beside players rated about {} {}{}.{}", counted(plan.games, "game"),
                             (scale.from_lichess(plan.rating) + 25) / 50 * 50,
                             scale.scale == human::RatingScale::Fide ? "" : "on ", name(scale.scale),
                             plan.items.empty() ? " They hold no error to train." : "");
  for (const PlanItem& item : plan.items) {
    const CauseCost& cost = item.total;
    const std::string lost = points(cost.cost);
    items.push_back({fmt::format("{} That costs you {} point{} in 100 games; your peers lose {}.",
                                 how_often(item, plan), lost, cost.cost < 1.5 ? "" : "s", points(cost.peers)),
                     verdict_on(cost), trend_of(item)});
  }
  if (plan.strength) {
    const CauseCost& cost = plan.causes[*plan.strength];
    strength = fmt::format("You lose less than your peers by {}: {} against their {} points in 100 games.{}",
                           to_lower(text_of(cost.cause).name), points(cost.cost), points(cost.peers),
                           cost.z > -2 ? " More games will tell if that lasts." : "");
  }
  add_remarks(remarks, plan);
}

std::string in_words(const PlanExample& example, Cause cause) {
  const bool is_of_the_clock = cause == Cause::Haste || cause == Cause::TimeTrouble;
  if (const auto& why = example.why)
    return explain::sentences(
        {explain::reason_sentence(review::move_title(why->position(), why->played, example.glyph), *why),
         is_of_the_clock ? review::time_sentence(example.time) : ""});
  if (cause == Cause::BurningTime)
    return explain::say("example.burnt", {{"spent", review::duration_in_words(*example.time.spent)},
                                          {"usual", review::duration_in_words(*example.time.usual)}});
  return explain::say(cause == Cause::Converting ? "example.slipped"
                      : example.points > 0.7     ? "example.time.winning"
                      : example.points > 0.35    ? "example.time.open"
                                                 : "example.time.bad");
}

}  // namespace blindspot::study
