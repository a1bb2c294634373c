#pragma once

#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

namespace blindspot::render {

/// Keys stay in the order in which they were added.
using Json = nlohmann::ordered_json;

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

/// To the nearest of so many steps in one; null for no number.
inline Json rounded(std::optional<double> number, double steps = 1e4) {
  return number ? Json(std::round(*number * steps) / steps) : Json();
}

/// On one line. Bytes that are not UTF-8, as a name from the command line may have, are replaced.
inline std::string to_text(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

}  // namespace blindspot::render
