#include "engine_bridge/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>  // Boost 1.74's headers need these two first
#include <utility>

// clang-format off
#include <boost/version.hpp>
#if BOOST_VERSION >= 108600
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/extend.hpp>
#include <boost/process/v1/io.hpp>
#include <boost/process/v1/pipe.hpp>
namespace bp = boost::process::v1;
#else
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/io.hpp>
#include <boost/process/pipe.hpp>
namespace bp = boost::process;
#endif
// clang-format on

#include <csignal>
#include <mutex>

#include "core/error.hpp"
#include "engine_bridge/platform.hpp"

namespace blindspot {
namespace {

bp::pipe make_pipe() {
  const auto [source, sink] = platform::private_pipe();
  return bp::pipe(source, sink);
}

}  // namespace

struct Process::Child {
  bp::pipe to_child = make_pipe();
  bp::pipe from_child = make_pipe();
  LineChannel output{from_child.native_source()};
  bp::child process;
};

Process::Process(const std::filesystem::path& program) : child_(std::make_unique<Child>()) {
  std::signal(SIGPIPE, SIG_IGN);  // so that writing to a dead child is an error, not the end of us
  const auto in_child = [parent = getpid()](auto& /*executor*/) {
    // Its own group keeps Ctrl-C away from it, and lets us end a wrapper script along with what that started.
    setpgid(0, 0);
    std::signal(SIGPIPE, SIG_DFL);
    platform::die_with_parent(parent);
  };
  // Boost reports a failed start through a pipe of its own, which a sibling started meanwhile would hold open.
  static std::mutex starting;
  const std::lock_guard lock(starting);
  try {
    child_->process =
        bp::child(bp::exe = program.string(), (bp::std_in < child_->to_child), (bp::std_out > child_->from_child),
                  (bp::std_err > bp::null), bp::extend::on_exec_setup = in_child);
  } catch (const std::system_error& error) {
    throw EngineError("cannot start " + program.string() + ": " + error.code().message());
  }
  fcntl(child_->to_child.native_sink(), F_SETFL, O_NONBLOCK);
}

Process::~Process() {
  kill(-child_->process.id(), SIGKILL);
  kill(child_->process.id(), SIGKILL);
  std::error_code ignored;
  child_->process.wait(ignored);  // Boost's own terminate() would leave a zombie
}

void Process::write_line(std::string_view line, Deadline deadline) {
  const std::string text = std::string(line) + '\n';
  pollfd sink{child_->to_child.native_sink(), POLLOUT, 0};
  for (std::string_view rest = text; !rest.empty();) {
    const ssize_t count = write(sink.fd, rest.data(), rest.size());
    if (count >= 0) {
      rest.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno != EAGAIN && errno != EINTR) {
      throw EngineError("the engine died");
    } else if (Clock::now() > deadline) {
      throw EngineError("the engine stopped reading");
    } else {
      poll(&sink, 1, 100);
    }
  }
}

LineChannel& Process::output() { return child_->output; }

}  // namespace blindspot
