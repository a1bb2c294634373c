#pragma once

#include <filesystem>
#include <optional>

#include "plugin/api/config.hpp"

namespace blindspot::server {

/// Serves the app on the loopback address until it is told to quit, or returns at once if it is served from that
/// folder already. Either way it prints the address, and shows it in a browser if `opens`. Port 0 is any free one.
void serve(api::Config config, const std::filesystem::path& folder, std::optional<int> port, bool opens);

}  // namespace blindspot::server
