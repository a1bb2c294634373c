#include "plugin/library/kept_plans.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <nlohmann/json.hpp>
#include <string>

namespace blindspot::library {
namespace {

using Json = nlohmann::json;

constexpr std::array<const char*, 3> kReasons{"beaten", "outweighed", "renewed"};

study::Cause cause_from(const Json& id) {
  for (const study::Cause cause : study::kCauses) {
    if (id.get<std::string>() == text_of(cause).id) return cause;
  }
  throw UsageError("a plan names an unknown cause");
}

Json item_json(const study::KeptPlan::Item& item) {
  const auto& [cause, games, times, cost, peers, excess, z, variance, shows] = item.before;
  const auto& [most, target_games, usual, clock] = item.target;
  Json target{{"most", most}, {"games", target_games}, {"usual", usual}};
  if (clock) target["clock"] = {{"move", clock->move}, {"share", clock->share}};
  return {{"cause", text_of(cause).id},
          {"played", item.played},
          {"games", games},
          {"times", times},
          {"cost", cost},
          {"peers", peers},
          {"excess", excess},
          {"z", z},
          {"variance", variance},
          {"only_moves", shows},
          {"target", target}};
}

study::KeptPlan::Item item_from(const Json& json) {
  const Json& target = json.at("target");
  study::KeptPlan::Item item{
      {cause_from(json.at("cause")), json.at("games"), json.at("times"), json.at("cost"), json.at("peers"),
       json.at("excess"), json.at("z"), json.at("variance"), json.at("only_moves")},
      {target.at("most"), target.at("games"), target.at("usual")},
      json.at("played")};
  if (target.contains("clock")) item.target.clock = {target["clock"].at("move"), target["clock"].at("share")};
  return item;
}

Json change_json(const study::PlanChange& change) {
  Json json{{"reason", kReasons[static_cast<std::size_t>(change.reason)]},
            {"cause", text_of(change.cause).id},
            {"played", change.played},
            {"games", change.games},
            {"before", change.before},
            {"since", change.since}};
  if (change.successor) json["successor"] = text_of(*change.successor).id;
  return json;
}

study::PlanChange change_from(const Json& json) {
  const auto* const reason = std::find(kReasons.begin(), kReasons.end() - 1, json.at("reason").get<std::string>());
  study::PlanChange change{static_cast<study::PlanChange::Reason>(reason - kReasons.begin()),
                           cause_from(json.at("cause")),
                           std::nullopt,
                           json.at("played"),
                           json.at("games"),
                           json.at("before"),
                           json.at("since")};
  if (json.contains("successor")) change.successor = cause_from(json["successor"]);
  return change;
}

study::KeptPlan plan_from(const Json& json) {
  study::KeptPlan plan;
  if (json.is_null()) return plan;
  for (const Json& item : json.at("items")) plan.items.push_back(item_from(item));
  for (const Json& change : json.at("changes")) plan.changes.push_back(change_from(change));
  return plan;
}

}  // namespace

Json KeptPlans::json_of(Id person) {
  return Json::parse(database_.text("SELECT json FROM plans WHERE person = ?", {person}).value_or("null"));
}

study::KeptPlan KeptPlans::of(Id person) { return plan_from(json_of(person)); }

void KeptPlans::put(Id person, const study::KeptPlan& plan) {
  Json json{{"items", Json::array()}, {"changes", Json::array()}};
  for (const study::KeptPlan::Item& item : plan.items) json["items"].push_back(item_json(item));
  for (const study::PlanChange& change : plan.changes) json["changes"].push_back(change_json(change));
  // The person may have been removed meanwhile.
  database_.transaction([&] {
    database_.run("REPLACE INTO plans SELECT id, ? FROM people WHERE id = ?", {json.dump(), person});
  });
}

void KeptPlans::restore(Id person, const Json& json) {
  const study::KeptPlan plan = plan_from(json);
  if (!plan.items.empty() && of(person).items.empty()) put(person, plan);
}

}  // namespace blindspot::library
