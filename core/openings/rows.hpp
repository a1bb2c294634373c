#pragma once

#include <span>
#include <string_view>

namespace blindspot::openings {

/// The rows of configs/openings/*.tsv, without their headers: the ECO code, the name and the moves, between tabs.
std::span<const std::string_view> book_rows();

}  // namespace blindspot::openings
