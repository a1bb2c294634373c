#include "plugin/library/backups.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <exception>
#include <fstream>
#include <functional>
#include <system_error>
#include <utility>

#include "core/formats/byte_source.hpp"
#include "plugin/api/environment.hpp"
#include "plugin/api/files.hpp"
#include "plugin/library/archive.hpp"

namespace blindspot::library {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kBackupEnding = ".json.zst";

std::string today() {
  const std::chrono::year_month_day day(std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now()));
  return fmt::format("{}-{:02}-{:02}", static_cast<int>(day.year()), static_cast<unsigned>(day.month()),
                     static_cast<unsigned>(day.day()));
}

fs::path backup_folder(const fs::path& data_folder) { return data_folder / "backups"; }

fs::path backup_file(const fs::path& folder, const std::string& name) {
  return folder / (name + std::string(kBackupEnding));
}

std::vector<std::string> names_in(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename().string();
    if (name.ends_with(kBackupEnding)) names.push_back(name.substr(0, name.size() - kBackupEnding.size()));
  }
  std::sort(names.begin(), names.end(), std::greater<>());
  return names;
}

std::vector<std::string> days_in(const fs::path& folder) {
  std::vector<std::string> days = names_in(folder);
  std::erase_if(days, [](const std::string& name) { return name.size() != today().size(); });
  return days;
}

std::string copy_name(const std::string& day, int number) { return fmt::format("{}-{:03}", day, number); }

std::string next_copy(const fs::path& folder) {
  int number = 1;
  while (fs::exists(backup_file(folder, copy_name(today(), number)))) ++number;
  return copy_name(today(), number);
}

fs::path label_file(const fs::path& folder, const std::string& name) { return folder / (name + ".txt"); }

void write_backup(const std::string& exported, const fs::path& folder, const std::string& name = today()) {
  const std::string bytes = formats::compressed(exported);
  api::make_private_folder(folder);
  api::write_file(backup_file(folder, name).string(), bytes);
}

/// A folder that also holds other things keeps its permissions, and only our files are closed.
void close_to_others(const fs::path& folder) {
  std::error_code ignored;
  bool is_all_ours = true;
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename().string();
    const bool is_ours = (name.starts_with("library") && name.find(".sqlite") != std::string::npos) ||
                         name == "backups" || name == "tickets" || name == "serve.lock" || name == "open.html";
    if (is_ours)
      fs::permissions(entry.path(), fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove, ignored);
    is_all_ours = is_all_ours && is_ours;
  }
  if (is_all_ours) fs::permissions(folder, fs::perms::owner_all, ignored);
}

/// Empty if nothing is wrong with it, or if it is the first.
std::string what_is_wrong(const fs::path& file) {
  std::error_code absent;
  const auto size = fs::file_size(file, absent);
  if (absent) return days_in(backup_folder(file.parent_path())).empty() ? "" : "the library's file was missing";
  if (size == 0) return "the library's file was empty";
  try {
    if (Database(file).text("PRAGMA quick_check(1)") == "ok") return "";
  } catch (const Damaged&) {
    // It is too damaged even to be checked.
  }
  return "the library was damaged";
}

/// Most of a library is reviews. Where only those are damaged, all that the user made can still be read.
void salvage(const fs::path& damaged) {
  const fs::path copy = fs::path(damaged).replace_filename("library-salvage.sqlite");
  std::error_code ignored;
  try {
    if (fs::file_size(damaged) == 0) return;
    fs::copy_file(damaged, copy, fs::copy_options::overwrite_existing);
    Library library(copy);
    const std::string bytes = export_library(library);
    // It must not take the place of a good backup unless it can be read back.
    Library trial(":memory:");
    if (restore_library(trial, bytes, {}).unreadable == 0) write_backup(bytes, backup_folder(damaged.parent_path()));
  } catch (const std::exception&) {
    // The last backup will have to do.
  }
  fs::remove(copy, ignored);
}

/// Returns its new name.
fs::path put_aside(const fs::path& file) {
  const auto numbered = [&](int number) {
    return fs::path(file).replace_filename(fmt::format("library-damaged-{}.sqlite", number));
  };
  int number = 1;
  while (fs::exists(numbered(number))) ++number;
  for (const char* suffix : {"", "-journal", "-wal", "-shm"}) {
    if (const fs::path part = file.string() + suffix; fs::exists(part))
      fs::rename(part, numbered(number).string() + suffix);
  }
  return numbered(number);
}

}  // namespace

fs::path prepare_folder(const fs::path& folder) try {
  fs::path file = folder / "library.sqlite";
  close_to_others(folder);
  std::string loss = what_is_wrong(file);
  if (!loss.empty() && fs::exists(file)) {
    salvage(file);
    loss += ", and is kept as " + put_aside(file).string();
  }
  if (!fs::exists(file)) {
    // The new library's first backup will take the place of today's.
    const fs::path backups = backup_folder(folder);
    if (fs::exists(backup_file(backups, today())))
      fs::copy_file(backup_file(backups, today()), backup_file(backups, next_copy(backups)));
    // Under another name at first, so that a kill leaves no empty library.
    const fs::path draft = folder / "library-new.sqlite";
    api::write_private_file(draft, "");
    Library(draft).set_loss(loss);
    fs::rename(draft, file);
  }
  return file;
} catch (const fs::filesystem_error& error) {
  throw IoError(fmt::format("cannot use {}: {}", folder.string(), error.code().message()));
}

Backups::Backups(Library& library, const fs::path& data_folder, std::stop_token closing)
    : library_(library),
      folder_(backup_folder(data_folder)),
      thread_([this, closing = std::move(closing)] { work(closing); }) {
  close_to_others(data_folder);  // the copy of an earlier version, too
}

std::vector<std::string> Backups::days() const { return days_in(folder_); }

std::vector<Backups::Copy> Backups::copies() const {
  std::vector<Copy> all;
  for (const std::string& name : names_in(folder_)) {
    if (name.size() != copy_name(today(), 1).size()) continue;
    std::ifstream label(label_file(folder_, name));
    std::getline(label, all.emplace_back(Copy{name}).person);
  }
  return all;
}

void Backups::keep_copy(Id person) {
  const auto lock = library_.database.hold();
  const std::string name = next_copy(folder_);
  write_backup(export_library(library_, person), folder_, name);
  api::write_file(label_file(folder_, name).string(),
                  person == kNobody ? "Other games" : library_.people.get(person).name);
}

Import Backups::restore(const std::string& name, const api::Job& job) {
  const auto all = names_in(folder_);
  if (std::find(all.begin(), all.end(), name) == all.end()) throw NotFound("there is no backup of that day");
  return restore_library(library_, formats::read_all(api::file_source(backup_file(folder_, name).string())), job);
}

std::string Backups::fault() {
  const std::lock_guard lock(mutex_);
  return fault_;
}

void Backups::write() {
  // Neither an empty library nor the stand-in for a lost one may push a good backup out.
  if (!library_.loss().empty() ||
      !library_.database.number(
          "SELECT 1 FROM games UNION ALL SELECT 1 FROM progress UNION ALL SELECT 1 FROM answers LIMIT 1"))
    return;
  write_backup(export_library(library_), folder_);
  const auto all = days();
  if (all.size() <= kKept) return;
  std::error_code ignored;
  for (const std::string& name : names_in(folder_)) {
    if (name >= all[kKept - 1]) continue;
    fs::remove(backup_file(folder_, name), ignored);
    fs::remove(label_file(folder_, name), ignored);
  }
}

void Backups::work(const std::stop_token& closing) {
  using Clock = std::chrono::steady_clock;
  Changes& changes = library_.database.changes();
  std::uint64_t saved = 0;
  // The last run may have been killed before it could write one.
  bool is_due = true;
  Clock::time_point not_before = Clock::now();
  for (bool is_last = false; !is_last;) {
    const auto seen = changes.count();
    const auto edits = library_.database.edits();
    is_last = closing.stop_requested();
    is_due = is_due || edits != saved;
    if (is_due && (is_last || Clock::now() >= not_before)) {
      const auto start = Clock::now();
      std::string fault;
      try {
        write();
        saved = edits;
        is_due = false;
      } catch (const std::exception& error) {
        fault = error.what();
      }
      // Backups take at most a hundredth of the time.
      not_before =
          Clock::now() + std::max<Clock::duration>(std::chrono::seconds(is_due ? 30 : 2), 100 * (Clock::now() - start));
      const std::lock_guard lock(mutex_);
      fault_ = fault;
      changes.announce();
    }
    const auto pause = std::chrono::ceil<std::chrono::milliseconds>(not_before - Clock::now());
    if (!is_last) changes.wait(seen, closing, is_due ? pause : std::chrono::hours(24));
  }
}

}  // namespace blindspot::library
