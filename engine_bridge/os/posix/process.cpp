#include "engine_bridge/os/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <array>
#include <csignal>
#include <future>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

#include "core/base/error.hpp"
#include "engine_bridge/os/last_line.hpp"

// clang-format off
#include <boost/version.hpp>
#if BOOST_VERSION >= 108600
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/extend.hpp>
#include <boost/process/v1/group.hpp>
#include <boost/process/v1/io.hpp>
#include <boost/process/v1/pipe.hpp>
namespace bp = boost::process::v1;
#else
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/group.hpp>
#include <boost/process/io.hpp>
#include <boost/process/pipe.hpp>
namespace bp = boost::process;
#endif
// clang-format on

namespace blindspot::os {
namespace {

/// One that no child inherits by accident.
bp::pipe make_pipe() {
  std::array<int, 2> ends{};
#ifdef __linux__
  const int status = pipe2(ends.data(), O_CLOEXEC);
#else
  const int status = pipe(ends.data());
#endif
  if (status != 0) throw IoError("cannot make a pipe: " + std::generic_category().message(errno));
  for (int& end : ends) {
    fcntl(end, F_SETFD, FD_CLOEXEC);
    // If we were started with standard input closed, an end has its number, and would be closed in a child.
    if (end <= STDERR_FILENO) close(std::exchange(end, fcntl(end, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)));
  }
  return bp::pipe(ends[0], ends[1]);
}

/// In a child between fork and exec: has Linux kill it when the thread that started it ends, however it ends.
/// Elsewhere an engine ends by itself, when its input does.
void die_with_parent(int parent_process) {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  if (getppid() != parent_process) _exit(1);  // it died before the request was in place
}

/// A write to a dead child is an error, not the end of us. What the signal does is the program's choice, not a
/// library's, so it is only held back for this thread and this call.
ssize_t write_without_signal(int descriptor, std::string_view bytes) {
  sigset_t broken_pipe;
  sigset_t before;
  sigemptyset(&broken_pipe);
  sigaddset(&broken_pipe, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &broken_pipe, &before);
  const ssize_t count = write(descriptor, bytes.data(), bytes.size());
  const int cause = errno;
  sigset_t pending;
  int taken = 0;
  if (count < 0 && sigpending(&pending) == 0 && sigismember(&pending, SIGPIPE) == 1) sigwait(&broken_pipe, &taken);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  errno = cause;
  return count;
}

}  // namespace

struct Process::Child {
  void start(const std::filesystem::path& program);

  bp::pipe to_child = make_pipe();
  bp::pipe from_child = make_pipe();
  bp::pipe errors = make_pipe();
  LineChannel output;
  /// Its own group keeps Ctrl-C away from it, and lets us end a wrapper script along with what that started.
  bp::group group;
  bp::child process;
  std::promise<std::string> last_words;
  std::shared_future<std::string> heard = last_words.get_future();
};

void Process::Child::start(const std::filesystem::path& program) {
  const auto in_child = [parent = getpid()](auto& /*executor*/) {
    std::signal(SIGPIPE, SIG_DFL);
    die_with_parent(parent);
  };
  // Boost leaves a child whose `exec` failed as a zombie.
  const auto reap = [](auto& executor, const std::error_code& /*error*/) {
    if (executor.pid > 0) waitpid(executor.pid, nullptr, 0);
  };
  // Boost reports a failed start through a pipe of its own, which a sibling started meanwhile would hold open.
  static std::mutex starting;
  const std::lock_guard lock(starting);
  std::error_code error;
  process =
      bp::child(bp::exe = program.string(), (bp::std_in < to_child), (bp::std_out > from_child), (bp::std_err > errors),
                group, error, bp::extend::on_exec_setup = in_child, bp::extend::on_error = reap);
  if (error) throw std::system_error(error);
  fcntl(to_child.native_sink(), F_SETFL, O_NONBLOCK);
}

Process::Process(const std::filesystem::path& program) : child_(std::make_shared<Child>()) {
  std::promise<void> started;
  auto outcome = started.get_future();
  try {
    // The system kills a child when the thread that started it ends, so that is the one that lasts as long: its reader.
    // The readers are not joined, since whatever the child has started may hold its pipes open.
    std::thread([child = child_, program, started = std::move(started)]() mutable {
      try {
        child->start(program);
        std::thread([child] { child->last_words.set_value(last_line_of(child->errors.native_source())); }).detach();
      } catch (const std::system_error&) {
        return started.set_exception(std::current_exception());
      }
      started.set_value();
      child->output.fill_from(child->from_child.native_source());
    }).detach();
    outcome.get();
  } catch (const std::system_error& error) {
    throw EngineError("cannot start " + program.string() + ": " + error.code().message());
  }
}

Process::~Process() {
  std::error_code ignored;
  child_->group.terminate(ignored);
  kill(child_->process.id(), SIGKILL);  // it may have left the group
  child_->process.wait(ignored);        // Boost's own terminate() would leave a zombie
  child_->output.abandon();
}

bool Process::write_line(std::string_view line, Deadline deadline) {
  const std::string text = std::string(line) + '\n';
  pollfd sink{child_->to_child.native_sink(), POLLOUT, 0};
  for (std::string_view rest = text; !rest.empty();) {
    const ssize_t count = write_without_signal(sink.fd, rest);
    if (count < 0 && ((errno != EAGAIN && errno != EINTR) || Clock::now() > deadline)) return false;
    if (count < 0) poll(&sink, 1, 100);
    if (count > 0) rest.remove_prefix(static_cast<std::size_t>(count));
  }
  return true;
}

LineChannel& Process::output() { return child_->output; }

std::string Process::last_words() {
  const bool has_ended = child_->heard.wait_for(std::chrono::milliseconds(100)) == std::future_status::ready;
  return has_ended ? child_->heard.get() : "";
}

}  // namespace blindspot::os
