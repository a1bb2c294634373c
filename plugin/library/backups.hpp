#pragma once

#include <cstddef>
#include <filesystem>
#include <mutex>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include "plugin/api/job.hpp"
#include "plugin/library/importing.hpp"
#include "plugin/library/library.hpp"

namespace blindspot::library {

/// Makes the data folder its owner's alone, and returns the library's file in it. A library that is damaged, empty or
/// missing beside its backups is put aside under another name, and a new one says so in `Library::loss`.
std::filesystem::path prepare_folder(const std::filesystem::path& folder);

/// Keeps an export of the library for each of the last few days on which it changed, on a thread of its own.
class Backups {
 public:
  static constexpr std::size_t kKept = 5;

  /// On `closing`, it writes what has changed since the last one.
  Backups(Library& library, const std::filesystem::path& data_folder, std::stop_token closing);

  /// Their days, as in "2025-03-14", newest first.
  std::vector<std::string> days() const;
  /// What was taken away, which no later backup of its day replaces.
  struct Copy {
    std::string name;    ///< as in "2025-03-14-001"
    std::string person;  ///< who was removed; empty if the whole library was lost
  };
  /// Newest first.
  std::vector<Copy> copies() const;
  /// Of a person who is about to be removed. Throws NotFound.
  void keep_copy(Id person);
  /// A day or a copy, as `restore_library` does. Throws NotFound.
  Import restore(const std::string& name, const api::Job& job);
  /// Why the last one could not be written; empty if it was.
  std::string fault();

 private:
  void work(const std::stop_token& closing);
  void write();

  Library& library_;
  std::filesystem::path folder_;
  std::mutex mutex_;
  std::string fault_;
  std::jthread thread_;  // last, so that it has ended before the rest goes
};

}  // namespace blindspot::library
