#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// What an app needs: files that only its user can read, one running copy, and the browser. Faults throw IoError.
namespace blindspot::os {

/// One that is there already keeps its permissions.
void make_private_folder(const std::filesystem::path& folder);
void write_private_file(const std::filesystem::path& file, std::string_view text);

/// Held by one process at a time, until that ends in any way. The holder leaves a line for the others.
class InstanceLock {
 public:
  /// Waits a few seconds for a holder without a line, which is starting or ending.
  explicit InstanceLock(const std::filesystem::path& file);
  InstanceLock(const InstanceLock&) = delete;
  InstanceLock& operator=(const InstanceLock&) = delete;
  ~InstanceLock();

  bool is_ours() const { return note_.empty(); }
  /// The other holder's.
  const std::string& note() const { return note_; }
  void write_note(const std::string& line) const;
  void clear_note() const noexcept;

 private:
  std::filesystem::path path_;
  int file_;
  std::string note_;
};

/// False if none starts, which may take a few seconds to tell. Other users may be able to read the address.
bool open_in_browser(const std::string& address);
/// For a user who started us from the menu, and so sees no messages. Where the desktop cannot show it, nothing happens.
void notify_desktop(std::string_view message);

}  // namespace blindspot::os
