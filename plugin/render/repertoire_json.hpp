#pragma once

#include "core/chess/piece.hpp"
#include "core/study/repertoire/repertoire.hpp"
#include "plugin/api/results.hpp"
#include "plugin/render/json.hpp"

namespace blindspot::render {

// Scripts depend on these keys.
Json openings_json(const ByColor<study::Repertoire>& repertoires);
Json preparation_json(const api::Preparation& preparation);

}  // namespace blindspot::render
