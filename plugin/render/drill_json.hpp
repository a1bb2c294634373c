#pragma once

#include <span>

#include "core/study/drill/card.hpp"
#include "core/study/profile/player_record.hpp"
#include "plugin/render/json.hpp"

namespace blindspot::render {

/// Scripts depend on these keys.
Json cards_json(std::span<const study::Card> cards);

Json exercises_json(const study::PlayerProfile& profile);

/// The days until a card comes again, by its fails and then by its streak.
Json schedule_json();

}  // namespace blindspot::render
