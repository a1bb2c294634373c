#include "core/study/plan/plan_wording.hpp"

#include <fmt/core.h>

#include <cstddef>
#include <string_view>

#include "core/base/text.hpp"
#include "core/explain/catalogue.hpp"
#include "core/explain/wording.hpp"
#include "core/review/note.hpp"
#include "core/study/plan/advice.hpp"

namespace blindspot::study {
namespace {

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// Where the figures are small, whole numbers would hide their difference.
std::string points(double amount) { return fmt::format("{:.{}f}", amount, amount > 0 && amount < 4.95 ? 1 : 0); }

std::string how_often(const PlanItem& item) {
  const CauseCost& cost = item.total;
  if (cost.cause == Cause::Converting)
    return fmt::format("In {} of {} you had a winning position, and did not win.", cost.times,
                       counted(cost.games, "game"));
  if (cost.cause == Cause::LosingOnTime)
    return fmt::format("You lost {} of {} on time.", cost.times, counted(cost.games, "game"));
  if (cost.cause == Cause::BurningTime)
    return fmt::format("In {} of {} you thought long over easy moves, and then paid for it on the clock.", cost.times,
                       counted(cost.games, "game"));
  const std::size_t queens = item.symptoms.errors == cost.times ? item.symptoms.queens : 0;
  const std::string what = cost.cause == Cause::Haste ? ", made in under half the time that your peers take there"
                           : cost.cause == Cause::Collapsing ? ", made within three moves of another"
                           : cost.cause == Cause::RepeatedOpeningErrors
                               ? ", which you had made in the same position before"
                               : "";
  return fmt::format("{} in {}{}{}.", counted(cost.times, "error"), counted(cost.games, "game"), what,
                     queens == 0 ? "" : fmt::format("; {} lost the queen", queens));
}

std::string verdict_on(const CauseCost& cost) {
  if (cost.stands_out()) return "This is a blind spot of yours: it stands out from your peers.";
  if (cost.z >= 1) return "That is more than your peers, but it may still be luck.";
  return "Everybody at your level loses much by this, so it is a good place to get ahead.";
}

std::string trend_of(const PlanItem& item) {
  using Trend = PlanItem::Trend;
  if (item.trend == Trend::Unknown || item.since) return "";
  return fmt::format("{}: {} in the earlier half of these games, {} in the later.",
                     item.trend == Trend::Improving   ? "Improving"
                     : item.trend == Trend::Worsening ? "Getting worse"
                                                      : "No clear change yet",
                     points(item.earlier_cost), points(item.later_cost));
}

std::string since_of(const PlanItem& item) {
  if (!item.since) return "";
  const Since& since = *item.since;
  if (since.games == 0) return "Your next games will show whether this changes.";
  const PlanTarget& target = item.target;
  std::string count =
      since.target_games < target.games
          ? fmt::format("Towards the target: {} in {} so far.", since.target_times, counted(since.target_games, "game"))
          : fmt::format("In your last {} games the number was {}, so the target is {}.", target.games,
                        since.target_times, since.target_times <= target.most ? "met" : "not met");
  if (since.games < Since::kFewestGames) return count;
  const std::string_view verdict = since.verdict == Since::Verdict::Better  ? "That is better, beyond luck"
                                   : since.verdict == Since::Verdict::Worse ? "That is worse, beyond luck"
                                                                            : "That is no clear change yet";
  const std::string by_itself =
      since.expected < 0.93 * item.total.cost
          ? fmt::format("A high figure tends to fall by itself, this one to about {}.", points(since.expected))
          : "";
  return explain::sentences({fmt::format("In these {} games it has cost you {} points in 100, against {} before. {}.",
                                         since.games, points(since.cost), points(item.total.cost), verdict),
                             since.cost < item.total.cost ? by_itself : "", count});
}

std::string in_words(const PlanChange& change) {
  const std::string_view item = text_of(change.cause).name;
  std::string day = change.played.substr(0, change.played.find(' '));
  replace_all(day, ".00", "");
  replace_all(day, ".", "-");
  const std::string what =
      change.reason == PlanChange::Reason::Beaten
          ? fmt::format("You have beaten “{}”: over {} games its cost fell from {} to {} points in 100.", item,
                        change.games, points(change.before), points(change.since))
      : change.reason == PlanChange::Reason::Outweighed
          ? fmt::format("“{}” has left the plan after {} games, since something else now costs clearly more.", item,
                        change.games)
          : fmt::format("“{}” has left the plan, which was made anew from {} games.", item, change.games);
  return explain::sentences(
      {day.empty() ? what : day + ": " + what,
       change.successor ? fmt::format("“{}” takes its place.", text_of(*change.successor).name) : ""});
}

std::string clock_in_words(const ClockUse& clock) {
  if (clock.longest_move == 0) return "";
  const int halfway = (clock.last_move() + 1) / 2;
  if (!clock.left.contains(halfway)) return "";
  return explain::say("example.clock", {{"left", review::duration_in_words(clock.left.at(halfway))},
                                        {"move", std::to_string(halfway)},
                                        {"spent", review::duration_in_words(clock.longest_think)},
                                        {"longest", std::to_string(clock.longest_move)}});
}

/// What makes an error an example of a habit.
std::string habit_in_words(const PlanExample& example, Cause cause) {
  switch (cause) {
    case Cause::Haste: return review::time_sentence(example.time);
    case Cause::TimeTrouble:
      return explain::say("clock.left", {{"left", review::duration_in_words(*example.time.left)}});
    case Cause::Converting: return explain::say("example.slipped");
    case Cause::Collapsing:
      return example.earlier
                 ? explain::say(
                       "example.collapse",
                       {{"move", review::move_title(example.earlier->position(), example.earlier->played, {})}})
                 : "";
    case Cause::RepeatedOpeningErrors: return explain::say("example.repeated");
    default: return "";
  }
}

void add_remarks(std::vector<std::string>& remarks, const Plan& plan) {
  if (plan.causes[Cause::Haste].games < Plan::kFewestGames)
    remarks.emplace_back("Too few of these games have clock times to say anything of haste or time trouble.");
  if (plan.is_kept) {
    remarks.emplace_back(
        "An item stays until your games since its start show that it is beaten, or another clearly outweighs it.");
  } else if (plan.games < Plan::kFewestForTrend) {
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

    const bool has_begun = item.since && item.since->games > 0;
    const bool has_changed = has_begun && item.since->verdict != Since::Verdict::Unclear;
    const bool is_past = plan.is_kept && has_begun;
    items.push_back({fmt::format("{}{} That cost{} you {} points in 100 games; your peers lose {}.",
                                 is_past ? "Up to its start: " : "", how_often(item), is_past ? "" : "s",
                                 points(cost.cost), points(cost.peers)),
                     plan.is_kept && has_changed ? "" : verdict_on(cost), trend_of(item), advice_on(item),
                     target_in_words(item.target, cost.cause), since_of(item)});
  }
  for (auto change = plan.changes.rbegin(); change != plan.changes.rend(); ++change)
    changes.push_back(in_words(*change));
  if (plan.strength) {
    const CauseCost& cost = plan.causes[*plan.strength];
    strength = fmt::format("“{}” costs you less than it costs your peers: {} against their {} points in 100 games.{}",
                           text_of(cost.cause).name, points(cost.cost), points(cost.peers),
                           cost.z > -2 ? " More games will tell if that lasts." : "");
  }
  add_remarks(remarks, plan);
}

std::string in_words(const PlanExample& example, Cause cause) {
  if (const auto& why = example.why)
    return explain::sentences(
        {explain::reason_sentence(review::move_title(why->position(), why->played, example.glyph), *why),
         habit_in_words(example, cause)});
  if (cause == Cause::BurningTime)
    return explain::say("example.burnt", {{"spent", review::duration_in_words(*example.time.spent)},
                                          {"usual", review::duration_in_words(*example.time.usual)}});
  return explain::sentences({explain::say(example.points > 0.7    ? "example.time.winning"
                                          : example.points > 0.35 ? "example.time.open"
                                                                  : "example.time.bad"),
                             clock_in_words(example.clock)});
}

}  // namespace blindspot::study
