#include "plugin/cli/report_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/formats/byte_source.hpp"
#include "core/formats/names.hpp"
#include "plugin/api/files.hpp"
#include "plugin/render/report.hpp"

namespace blindspot::cli {
namespace {

/// Letters and digits only, so that a name can lead nowhere else. `taken` keeps names apart.
std::string file_for(const std::string& name, std::set<std::string>& taken) {
  std::string plain = formats::bare_letters(name).substr(0, 60);
  std::replace_if(
      plain.begin(), plain.end(), [](char c) { return !is_letter(c) && !is_digit(c); }, ' ');
  std::string stem = join(words(plain), "-");
  if (stem.empty() || taken.contains(stem))
    stem += fmt::format("{}{:08x}", stem.empty() ? "" : "-", stable_hash(name) >> 32);
  taken.insert(stem);
  return stem + ".html";
}

std::filesystem::path free_or_ours(const std::filesystem::path& file) {
  if (std::filesystem::exists(file) && !render::is_our_page(formats::read_all(api::file_source(file.string()))))
    throw UsageError(file.string() + " is not a Blindspot report; choose another folder");
  return file;
}

}  // namespace

ReportFolder::ReportFolder(std::filesystem::path folder) : folder_(std::move(folder)) {
  std::filesystem::create_directories(folder_);
  free_or_ours(overview());
}

std::string ReportFolder::write(const std::string& student, std::string_view html) {
  std::string file = file_for(student, taken_);
  api::write_file(free_or_ours(folder_ / file).string(), html);
  return file;
}

}  // namespace blindspot::cli
