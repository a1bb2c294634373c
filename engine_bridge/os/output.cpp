#include "engine_bridge/os/output.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <system_error>

#include "engine_bridge/os/platform.hpp"

namespace blindspot::os {

namespace fs = std::filesystem;

Output::Output(const std::string& path, std::span<const std::string> inputs) {
  if (path.empty() || path == "-") return;
  name_ = path;
  std::error_code ignored;
  const bool is_stream = path.starts_with("/dev/std") || path.starts_with("/dev/fd/") ||
                         (fs::exists(path, ignored) && !fs::is_regular_file(path, ignored));
  if (is_stream) {
    descriptor_ = open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    if (descriptor_ < 0) fail();
    return;
  }
  for (const std::string& input : inputs) {
    // Records that are refused or not chosen would be gone from it.
    if (fs::equivalent(path, input == "-" ? "/dev/stdin" : input, ignored)) {
      throw UsageError(fmt::format("the output {} is also an input; write to another file", path));
    }
  }
  open_replacement(path);
}

void Output::open_replacement(const std::string& path) {
  std::error_code ignored;
  const bool exists = fs::exists(path, ignored);
  if (exists && access(path.c_str(), W_OK) != 0) fail();
  target_ = exists ? fs::canonical(path) : fs::absolute(path);  // through a link, to the file itself
  draft_ = target_.parent_path() / fmt::format(".blindspot-{}-{}.part", getpid(), std::hash<std::string>()(path));
  const auto nameless = os::open_nameless_file(target_.parent_path());
  descriptor_ = nameless ? *nameless : open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor_ < 0) fail();
  draft_has_name_ = !nameless;
  if (exists) fchmod(descriptor_, static_cast<mode_t>(fs::status(target_, ignored).permissions()));
}

Output::~Output() {
  if (descriptor_ != STDOUT_FILENO) close(descriptor_);
  if (draft_has_name_) unlink(draft_.c_str());
}

void Output::must_differ_from(const Output& other) const {
  if (name_ == other.name_ || (!target_.empty() && target_.lexically_normal() == other.target_.lexically_normal()))
    throw UsageError("two results cannot both go to " + name_);
}

void Output::fail() const {
  if (errno == EPIPE) throw ReaderGone();
  throw IoError(fmt::format("cannot write {}: {}", name_, std::generic_category().message(errno)));
}

void Output::write(std::string_view text) {
  buffer_ += text;
  if (buffer_.size() >= 1 << 16) flush();
}

void Output::write_heading(std::string_view text) {
  heading_bytes_ += text.size();
  write(text);
}

void Output::flush() {
  for (std::string_view rest = buffer_; !rest.empty();) {
    const ssize_t count = ::write(descriptor_, rest.data(), rest.size());
    if (count < 0 && errno != EINTR) fail();
    if (count > 0) rest.remove_prefix(static_cast<std::size_t>(count));
  }
  buffer_.clear();
}

void Output::commit(bool even_if_empty) {
  flush();
  if (target_.empty()) return;
  std::error_code absent;
  const bool is_empty = lseek(descriptor_, 0, SEEK_CUR) == static_cast<off_t>(heading_bytes_);
  if (is_empty && !even_if_empty && fs::file_size(target_, absent) > heading_bytes_ && !absent) {
    throw IoError("there is nothing to write, so " + name_ + " stays as it was");
  }
  if (fsync(descriptor_) != 0 || (!draft_has_name_ && !os::give_name(descriptor_, draft_))) fail();
  draft_has_name_ = true;
  if (rename(draft_.c_str(), target_.c_str()) != 0) fail();
  draft_has_name_ = false;
}

void write_file(const std::string& path, std::string_view content) {
  Output output(path);
  output.write(content);
  output.commit();
}

}  // namespace blindspot::os
