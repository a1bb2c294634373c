#pragma once

#include <optional>
#include <string_view>

namespace blindspot {

/// A file of `configs/` as it was when the program was built, such as "models/policy.model".
std::optional<std::string_view> resource(std::string_view name);

}  // namespace blindspot
