#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace blindspot::server {

/// 128 random bits, in hexadecimal.
std::string new_secret();

/// A ticket is exchanged for the app's key, once and soon. A browser is started with one, since other users can read a
/// command line, and a browser in a sandbox cannot read our files. Each is a file in the data folder, so that a second
/// `serve` can issue one for the first.
class Tickets {
 public:
  explicit Tickets(const std::filesystem::path& data_folder) : folder_(data_folder / "tickets") {}

  /// Throws IoError.
  std::string issue() const;
  /// True only the first time, on any thread.
  bool redeem(std::string_view ticket) const;

 private:
  void remove_expired() const;

  std::filesystem::path folder_;
};

}  // namespace blindspot::server
