#include "engine_bridge/os/process.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <future>
#include <thread>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "engine_bridge/os/last_line.hpp"
#include "engine_bridge/os/windows/handle.hpp"

namespace blindspot::os {
namespace {

/// All that is in it dies when its handle is closed, which Windows does however we end.
Handle new_job() {
  Handle job(CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  require(job && SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits) != 0);
  return job;
}

/// With no window, in the job from its first moment, and with no handles of ours but its standard streams.
Handle start(const std::filesystem::path& program, HANDLE job, std::array<HANDLE, 3> streams) {
  constexpr DWORD_PTR kJobList = 0x2000D;  // PROC_THREAD_ATTRIBUTE_JOB_LIST, which MinGW's headers lack
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 2, 0, &size);
  std::vector<std::byte> storage(size);
  STARTUPINFOEXW startup{{.cb = sizeof startup,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = streams[0],
                          .hStdOutput = streams[1],
                          .hStdError = streams[2]},
                         reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage.data())};
  require(InitializeProcThreadAttributeList(startup.lpAttributeList, 2, 0, &size) != 0);
  const std::shared_ptr<void> listed(nullptr, [&](void*) { DeleteProcThreadAttributeList(startup.lpAttributeList); });
  const auto set = [&](DWORD_PTR attribute, void* value, SIZE_T bytes) {
    require(UpdateProcThreadAttribute(startup.lpAttributeList, 0, attribute, value, bytes, nullptr, nullptr) != 0);
  };
  set(PROC_THREAD_ATTRIBUTE_HANDLE_LIST, streams.data(), sizeof streams);
  set(kJobList, &job, sizeof job);

  // Engines expect to run in their own folder, and there Stockfish finds its networks whatever letters the path has.
  const std::filesystem::path file = std::filesystem::absolute(program).make_preferred();
  std::wstring command = L'"' + file.native() + L'"';
  PROCESS_INFORMATION started{};
  require(CreateProcessW(file.c_str(), command.data(), nullptr, nullptr, TRUE,
                         CREATE_NO_WINDOW | EXTENDED_STARTUPINFO_PRESENT, nullptr, file.parent_path().c_str(),
                         &startup.StartupInfo, &started) != 0);
  CloseHandle(started.hThread);
  return Handle(started.hProcess);
}

}  // namespace

struct Process::Child {
  Handle job;
  Handle process;
  Handle input;
  LineChannel output;
  std::promise<std::string> last_words;
  std::shared_future<std::string> heard = last_words.get_future();
};

Process::Process(const std::filesystem::path& program) : child_(std::make_shared<Child>()) {
  try {
    Pipe input;
    Pipe output;
    Pipe errors;
    child_->job = new_job();
    child_->process = start(program, child_->job.get(),
                            {inheritable(input.source), inheritable(output.sink), inheritable(errors.sink)});
    child_->input = std::move(input.sink);
    DWORD mode = PIPE_NOWAIT;
    require(SetNamedPipeHandleState(child_->input.get(), &mode, nullptr, nullptr) != 0);
    std::thread([child = child_, source = output.take_source()] {
      child->output.fill_from(source);
      _close(source);
    }).detach();
    std::thread([child = child_, source = errors.take_source()] {
      child->last_words.set_value(last_line_of(source));
      _close(source);
    }).detach();
  } catch (const std::system_error& error) {
    child_->job.reset();
    throw EngineError("cannot start " + program.string() + ": " + std::string(trim(error.code().message())));
  }
}

Process::~Process() {
  constexpr DWORD kMilliseconds = 5000;
  TerminateJobObject(child_->job.get(), 1);
  WaitForSingleObject(child_->process.get(), kMilliseconds);
  child_->output.abandon();
}

bool Process::write_line(std::string_view line, Deadline deadline) {
  // A pipe that does not wait takes nothing of a piece that it has no room for.
  constexpr std::size_t kPiece = 4096;
  const std::string text = std::string(line) + '\n';
  for (std::string_view rest = text; !rest.empty();) {
    DWORD count = 0;
    const auto size = static_cast<DWORD>(std::min(rest.size(), kPiece));
    if (WriteFile(child_->input.get(), rest.data(), size, &count, nullptr) == 0) return false;
    if (count == 0 && Clock::now() > deadline) return false;
    if (count == 0) Sleep(1);
    rest.remove_prefix(count);
  }
  return true;
}

LineChannel& Process::output() { return child_->output; }

std::string Process::last_words() {
  const bool has_ended = child_->heard.wait_for(std::chrono::milliseconds(100)) == std::future_status::ready;
  return has_ended ? child_->heard.get() : "";
}

}  // namespace blindspot::os
