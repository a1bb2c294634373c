#include "engine_bridge/os/interrupt.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <thread>
#include <utility>

#include "core/base/error.hpp"

namespace blindspot::os {
namespace {

/// A signal's handler takes no argument of ours, and may do little more than write.
volatile std::sig_atomic_t interrupt_pipe = -1;

void on_interrupt(int /*signal*/) {
  const int cause = errno;
  [[maybe_unused]] const ssize_t written = write(interrupt_pipe, "!", 1);
  errno = cause;
}

}  // namespace

struct InterruptHandler::Parts {
  std::array<int, 2> ends{};
  std::jthread listener;
};

InterruptHandler::InterruptHandler(std::function<void()> react) : parts_(std::make_unique<Parts>()) {
  if (pipe(parts_->ends.data()) != 0) throw IoError("too many files are open");
  for (const int end : parts_->ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  interrupt_pipe = parts_->ends[1];
  parts_->listener = std::jthread([end = parts_->ends[0], react = std::move(react)] {
    for (char byte = 0; read(end, &byte, 1) == 1 && byte == '!';) react();
  });
  std::signal(SIGINT, on_interrupt);
  std::signal(SIGTERM, on_interrupt);
  if (std::signal(SIGHUP, on_interrupt) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // as nohup asks
}

InterruptHandler::~InterruptHandler() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal, SIG_DFL) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  [[maybe_unused]] const ssize_t written = write(parts_->ends[1], ".", 1);
  parts_->listener.join();
  for (const int end : parts_->ends) close(end);
}

}  // namespace blindspot::os
