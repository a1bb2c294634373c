#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "core/base/error.hpp"

namespace blindspot::os {

/// The other end of the pipe has closed, as `head` does. It deserves no message.
struct ReaderGone : IoError {
  ReaderGone() : IoError("the output's reader has gone") {}
};

/// Standard output, or a file that takes its place only once it is whole.
class Output {
 public:
  /// An empty path or "-" is standard output. Throws UsageError if the path is one of the inputs.
  explicit Output(const std::string& path, std::span<const std::string> inputs = {});
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  /// Without a commit, an existing file stays as it was.
  ~Output();

  bool is_file() const { return !target_.empty(); }
  /// Throws UsageError if both are the same file.
  void must_differ_from(const Output& other) const;

  void write(std::string_view text);
  /// Text that alone still makes an empty result.
  void write_heading(std::string_view text);
  /// Lets a reader of a stream see what has been written.
  void flush();
  /// Unless `even_if_empty`, an empty result does not replace a file that has content: that throws IoError.
  void commit(bool even_if_empty = false);

 private:
  void open_replacement(const std::string& path);
  [[noreturn]] void fail() const;

  std::string name_ = "standard output";
  int descriptor_ = 1;
  std::string buffer_;
  std::size_t heading_bytes_ = 0;
  std::filesystem::path target_;  // empty for a stream
  std::filesystem::path draft_;
  bool draft_has_name_ = false;
};

/// Replaces the file atomically.
void write_file(const std::string& path, std::string_view content);

}  // namespace blindspot::os
