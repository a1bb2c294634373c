#pragma once

#include <string_view>

#include "core/base/expected.hpp"
#include "core/formats/position_record.hpp"

namespace blindspot::formats {

/// A line of a FEN list or of EPD. It reads the operations `id`, `pv`, `bm`, `dm`, `hmvc` and `fmvn`, and passes over
/// the rest. Its one cell is the `id`.
Expected<PositionRecord> parse_epd(std::string_view line);

/// Whether the text begins with something like a FEN's board, legal or not.
bool starts_like_fen(std::string_view text);

}  // namespace blindspot::formats
