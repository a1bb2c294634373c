#include "plugin/api/sources/sites/game_store.hpp"

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "plugin/api/sources/sites/site_replies.hpp"

namespace blindspot::api {
namespace {

using Json = nlohmann::json;

std::string line_of(const Json& entry) { return entry.dump(-1, ' ', false, Json::error_handler_t::replace); }

}  // namespace

GameStore::GameStore(const std::filesystem::path& file) : has_file_(!file.empty()) {
  if (!has_file_) return;
  if (load(file)) {
    file_ = file;
  } else {
    journal_.setstate(std::ios::failbit);
  }
}

bool GameStore::load(const std::filesystem::path& file) {
  std::ifstream in(file, std::ios::binary);
  for (std::string line; std::getline(in, line);) {
    try {
      const Json entry = Json::parse(line);
      if (entry.value("version", kVersion) > kVersion) return false;
      if (entry.value("games", std::size_t{0}) > games_.size()) continue;
      if (entry.contains("pgn")) {
        SiteGame game{entry.at("id"), entry.at("start"), entry.at("pgn")};
        if (ids_.insert(game.id).second) games_.push_back(std::move(game));
      }
      if (entry.contains("from")) merge({entry.at("from"), entry.at("to")});
      if (entry.contains("late")) late_games_until_ = entry.at("late").get<std::int64_t>();
      if (entry.contains("month")) months_[entry.at("month")] = {entry.at("etag"), entry.at("final")};
    } catch (const Json::exception&) {
      // What a damaged line held is fetched again.
    }
  }
  return true;
}

void GameStore::append(const std::string& line) {
  if (!file_.empty()) {
    // Whom a user prepares for is nobody else's business.
    std::error_code ignored;
    std::filesystem::create_directories(file_.parent_path(), ignored);
    std::filesystem::permissions(file_.parent_path(), std::filesystem::perms::owner_all, ignored);
    journal_.open(std::exchange(file_, {}), std::ios::binary | std::ios::app);
    journal_ << '\n' + line_of({{"version", kVersion}}) + '\n';  // the last run's last line may be unfinished
  }
  if (journal_.is_open()) journal_ << line + '\n' << std::flush;
}

bool GameStore::add(const SiteGame& game) {
  if (!ids_.insert(game.id).second) return false;
  games_.push_back(game);
  append(line_of({{"id", game.id}, {"start", game.start}, {"pgn", game.pgn}}));
  return true;
}

void GameStore::add(Period period) {
  const auto holds = [&](const Period& known) { return known.from <= period.from && known.to >= period.to; };
  if (period.from >= period.to || std::any_of(periods_.begin(), periods_.end(), holds)) return;
  merge(period);
  append(line_of({{"from", period.from}, {"to", period.to}, {"games", games_.size()}}));
}

void GameStore::add(const std::string& name, const Month& month) {
  if (this->month(name).etag == month.etag && this->month(name).is_final == month.is_final) return;
  months_[name] = month;
  append(line_of({{"month", name}, {"etag", month.etag}, {"final", month.is_final}, {"games", games_.size()}}));
}

void GameStore::set_late_games_until(std::int64_t time) {
  if (std::exchange(late_games_until_, time) != time) append(line_of({{"late", time}, {"games", games_.size()}}));
}

void GameStore::merge(Period period) {
  std::vector<Period> apart;
  for (const Period& known : periods_) {
    if (known.to < period.from || known.from > period.to) {
      apart.push_back(known);
    } else {
      period = {std::min(period.from, known.from), std::max(period.to, known.to)};
    }
  }
  apart.push_back(period);
  std::sort(apart.begin(), apart.end(), [](const Period& a, const Period& b) { return a.from < b.from; });
  periods_ = std::move(apart);
}

}  // namespace blindspot::api
