#pragma once

#include <cstdint>

namespace blindspot::pool {

/// A free engine takes the oldest request of the highest priority.
enum class Priority : std::uint8_t { Background, Normal, Interactive };

}  // namespace blindspot::pool
