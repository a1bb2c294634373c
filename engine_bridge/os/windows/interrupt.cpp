#include "engine_bridge/os/interrupt.hpp"

#include <windows.h>

#include <mutex>
#include <utility>

namespace blindspot::os {
namespace {

// The console's handler takes no argument of ours.
std::mutex reacting;
const std::function<void()>* reaction = nullptr;

BOOL WINAPI on_console_event(DWORD event) {
  {
    const std::lock_guard lock(reacting);
    if (reaction == nullptr) return FALSE;
    (*reaction)();
  }
  // Windows ends a program whose console is closed as soon as this returns.
  constexpr DWORD kGraceMilliseconds = 2000;
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(kGraceMilliseconds);
  return TRUE;
}

}  // namespace

struct InterruptHandler::Parts {
  std::function<void()> react;
};

InterruptHandler::InterruptHandler(std::function<void()> react) : parts_(std::make_unique<Parts>()) {
  parts_->react = std::move(react);
  const std::lock_guard lock(reacting);
  reaction = &parts_->react;
  SetConsoleCtrlHandler(on_console_event, TRUE);
}

InterruptHandler::~InterruptHandler() {
  const std::lock_guard lock(reacting);
  reaction = nullptr;
}

}  // namespace blindspot::os
