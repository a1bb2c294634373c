#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <variant>

#include "core/base/error.hpp"
#include "engine_bridge/pool/priority.hpp"
#include "plugin/api/sources/read_options.hpp"

namespace blindspot::api {

/// A stretch of work begins. `unit` is a plural, such as "positions".
struct WorkBegun {
  std::string unit;
  std::optional<double> total;
};
/// So much more of it is done.
struct WorkDone {
  double amount;
};
struct WorkEnded {};
/// Something that the user should know.
struct Notice {
  enum class Kind : std::uint8_t {
    Lasting,
    Passing,  ///< of no interest once the work has ended
    Routine,  ///< nothing is amiss
  };

  std::string text;
  std::string file;  ///< empty unless it is about a place in the input
  std::size_t line = 0;
  Kind kind = Kind::Lasting;
};
/// A record that cannot be used. The rest go on.
struct Refused {
  std::string file;
  std::size_t line = 0;
  std::string cause;
};
using Event = std::variant<WorkBegun, WorkDone, WorkEnded, Notice, Refused>;

/// How one call is run, and who hears of it.
struct Job {
  std::stop_token stop;  ///< makes the call throw Cancelled
  pool::Priority priority = pool::Priority::Normal;
  /// May be empty. WorkDone comes on any thread, the others on the caller's.
  std::function<void(const Event&)> on_event;
  /// Whether to count the input first, so that WorkBegun has a total.
  bool wants_totals = false;
  ReadOptions reading;

  void tell(const Event& event) const {
    if (on_event) on_event(event);
  }
  void throw_if_stopped() const {
    if (stop.stop_requested()) throw Cancelled();
  }
};

}  // namespace blindspot::api
