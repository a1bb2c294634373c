#include "plugin/render/plan_json.hpp"

#include <array>
#include <cstddef>

#include "core/study/plan/plan_wording.hpp"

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
          {"times", cost.times}};
}

Json item_json(const study::PlanItem& item, const study::PlanWording::Item& said) {
  constexpr std::array<const char*, 4> kTrends{"unknown", "improving", "steady", "worsening"};
  Json json = cause_json(item.total);
  json["advice"] = text_of(item.total.cause).advice;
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
             {{"rating", plan.rating}, {"introduction", wording.introduction}, {"remarks", wording.remarks}}}};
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
