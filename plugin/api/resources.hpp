#pragma once

#include <optional>
#include <string_view>

namespace blindspot::api {

/// A file of `configs/`, such as "models/policy.model", or an asset such as "web/style.css", as it was when the
/// program was built.
std::optional<std::string_view> resource(std::string_view name);

/// Such as "1.2.3".
std::string_view version();

}  // namespace blindspot::api
