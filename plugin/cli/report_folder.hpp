#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>

namespace blindspot::cli {

/// The folder of a coach's reports. The user named only the folder, so no page of theirs in it is overwritten.
class ReportFolder {
 public:
  /// Makes it if need be.
  explicit ReportFolder(std::filesystem::path folder);

  std::filesystem::path overview() const { return folder_ / "index.html"; }
  /// Returns the name of the file.
  std::string write(const std::string& student, std::string_view html);

 private:
  std::filesystem::path folder_;
  std::set<std::string> taken_{"index", "aux", "con", "nul", "prn"};  // to Windows, those are devices
};

}  // namespace blindspot::cli
