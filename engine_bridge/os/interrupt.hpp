#pragma once

#include <functional>
#include <memory>

namespace blindspot::os {

/// While it lives, Ctrl+C, a closed terminal and the system's request to end do not end the program. They call `react`,
/// on a thread of its own. A program has one at a time.
class InterruptHandler {
 public:
  explicit InterruptHandler(std::function<void()> react);
  InterruptHandler(const InterruptHandler&) = delete;
  InterruptHandler& operator=(const InterruptHandler&) = delete;
  ~InterruptHandler();

 private:
  struct Parts;

  std::unique_ptr<Parts> parts_;
};

}  // namespace blindspot::os
