#include "engine_bridge/os/output.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "engine_bridge/os/descriptor.hpp"

namespace blindspot::os {

namespace fs = std::filesystem;

Output::Output(const std::string& path, std::span<const std::string> inputs) {
  if (path.empty() || path == "-") return;
  name_ = path;
  std::error_code ignored;
  if (is_stream(path)) {
    descriptor_ = open_for_writing(path, Opening::Append);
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
  descriptor_ = nameless ? *nameless : open_for_writing(draft_, Opening::New);
  if (descriptor_ < 0) fail();
  draft_has_name_ = !nameless;
  if (exists) copy_permissions(target_, descriptor_);
}

Output::~Output() {
  if (descriptor_ >= 0 && descriptor_ != STDOUT_FILENO) close(descriptor_);
  std::error_code ignored;
  if (draft_has_name_) fs::remove(draft_, ignored);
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
  if (!sync_file(descriptor_) || (!draft_has_name_ && !os::give_name(descriptor_, draft_))) fail();
  draft_has_name_ = true;
  close(std::exchange(descriptor_, -1));  // Windows renames no file that is open
  std::error_code error;
  fs::rename(draft_, target_, error);
  if (error) throw IoError(fmt::format("cannot write {}: {}", name_, error.message()));
  draft_has_name_ = false;
}

void write_file(const std::string& path, std::string_view content) {
  Output output(path);
  output.write(content);
  output.commit();
}

}  // namespace blindspot::os
