#include "plugin/render/plan_json.hpp"

#include <array>
#include <cstddef>
#include <string>

#include "core/base/text.hpp"
#include "core/study/plan/plan_wording.hpp"
#include "core/study/profile/wording.hpp"

namespace blindspot::render {
namespace {

Json cause_json(const study::CauseCost& cost) {
  const study::CauseText& text = text_of(cost.cause);
  return {{"id", text.id},
          {"name", text.name},
          {"cost", rounded(cost.cost, 100)},
          {"peers", rounded(cost.peers, 100)},
          {"excess", rounded(cost.excess, 100)},
          {"z", rounded(cost.z, 100)},
          {"stands_out", cost.stands_out()},
          {"habit", is_habit(cost.cause)},
          {"games", cost.games},
          {"times", cost.times},
          {"themes", words(text.themes)}};
}

Json item_json(const study::PlanItem& item, const study::PlanWording::Item& said) {
  constexpr std::array<const char*, 4> kTrends{"unknown", "improving", "steady", "worsening"};
  Json json = cause_json(item.total);
  json["advice"] = said.advice;
  json["target"] = {
      {"most", item.target.most}, {"games", item.target.games}, {"usual", item.target.usual}, {"text", said.target}};

  json["ideas"] = Json::object();
  for (const auto& [idea, times] : item.symptoms.ideas) json["ideas"][std::string(name(idea))] = times;
  if (const auto& since = item.since)
    json["since"] = {{"start", item.start},
                     {"games", since->games},
                     {"times", since->times},
                     {"cost", rounded(since->cost, 100)},
                     {"expected", rounded(since->expected, 100)},
                     {"verdict", name(since->verdict)},
                     {"text", said.since}};
  json["trend"] = kTrends[static_cast<std::size_t>(item.trend)];
  json["text"] = {{"cost", said.cost}, {"verdict", said.verdict}, {"trend", said.trend}};
  json["examples"] = Json::array();
  for (const study::PlanExample& example : item.examples)
    json["examples"].push_back(
        {{"index", example.game}, {"ply", example.ply + 1}, {"text", study::in_words(example, item.total.cause)}});
  return json;
}

}  // namespace

Json plan_json(const study::PlayerProfile& profile) {
  const study::Plan& plan = profile.plan;
  const study::PlanWording wording(plan, profile.rating);
  Json json{{"plan", Json::array()},
            {"causes", Json::array()},
            {"strength", nullptr},
            {"plan_summary",
             {{"rating", plan.rating},
              {"introduction", wording.introduction},
              {"remarks", wording.remarks},
              {"changes", wording.changes}}},
            {"blind_spots", Json::array()}};
  for (const study::BlindSpot& spot : profile.blind_spots)
    json["blind_spots"].push_back({{"cause", spot.cause ? Json(text_of(*spot.cause).id) : Json()},
                                   {"name", name_of(spot, profile)},
                                   {"text", in_words(spot, profile)},
                                   {"categories", spot.findings}});
  for (std::size_t at = 0; at < plan.items.size(); ++at)
    json["plan"].push_back(item_json(plan.items[at], wording.items[at]));
  for (const study::CauseCost& cost : plan.causes.values) json["causes"].push_back(cause_json(cost));
  if (plan.strength) {
    json["strength"] = cause_json(plan.causes[*plan.strength]);
    json["strength"]["text"] = wording.strength;
  }
  return json;
}

}  // namespace blindspot::render
