#include "plugin/server/importer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <map>
#include <utility>
#include <variant>

#include "core/base/text.hpp"
#include "core/chess/game_facts.hpp"
#include "core/formats/byte_source.hpp"
#include "core/formats/names.hpp"
#include "core/review/own_notes.hpp"
#include "plugin/api/sources/game_input.hpp"
#include "plugin/api/sources/sites/fetch.hpp"
#include "plugin/api/sources/sites/site_address.hpp"
#include "plugin/api/sources/text_source.hpp"
#include "plugin/server/messages.hpp"

namespace blindspot::server {
namespace {

/// The one name that four in five of the first games have, if there is just one.
std::string usual_player(const std::string& pgn) {
  constexpr std::size_t kLookedAt = 100;
  auto input = api::GameInput::from_text("the file", pgn, {}, {.first = kLookedAt});
  std::map<std::string, std::size_t> counts;
  std::size_t games = 0;
  for (; const auto record = input.next(); ++games) {
    for (const Color side : kColors) ++counts[std::string(player_name(record->game, side))];
  }
  for (const char* unknown : {"", "?"}) counts.erase(unknown);
  std::erase_if(counts, [&](const auto& count) { return 5 * count.second < 4 * games; });
  return counts.size() == 1 && games > 1 ? counts.begin()->first : "";
}

/// As the game spells it, if that differs from what was typed in nothing but letter case.
std::string spelling_of(const std::string& name, const api::InputGame& record) {
  const std::string_view written = player_name(record.game, record.judged[Color::White] ? Color::White : Color::Black);
  return formats::fold_case(written) == formats::fold_case(name) ? std::string(written) : name;
}

bool is_account(const api::SiteAddress& address) {
  using Kind = api::SiteAddress::Kind;
  return address.kind == Kind::LichessPlayer || address.kind == Kind::ChessComPlayer;
}

api::SiteAddress address_of(const std::string& source) {
  const auto address = api::SiteAddress::parse(source);
  if (!address) throw UsageError(address.cause());
  return *address;
}

}  // namespace

Importer::Importer(Library& library, api::SiteSettings sites)
    : library_(library),
      sites_(std::move(sites)),
      thread_([this](const std::stop_token& stop) { fetch_accounts(stop); }) {}

Import Importer::add_games(const std::string& pgn, Owner owner, std::optional<std::size_t> newest) {
  // Others wait for the library while these are written.
  constexpr std::size_t kAtOnce = 50;
  Import import;
  formats::GameFilter filter{.last = newest};
  if (!owner.name.empty()) filter.players = {owner.name};
  auto input = api::GameInput::from_text("the file", pgn, job_telling(import.messages), filter);
  for (bool more = true; more;) {
    std::vector<api::InputGame> records;
    while (more && records.size() < kAtOnce) {
      auto record = input.next();
      more = record.has_value();
      if (more) records.push_back(std::move(*record));
    }
    if (import.games == 0 && !records.empty() && !owner.name.empty())
      import.player = library_.add_player(spelling_of(owner.name, records.front()), owner.is_opponent);
    library_.transaction([&] {
      for (api::InputGame& record : records) {
        if (owner.side) record.judged[!*owner.side] = false;
        review::strip_notes(record.game);
        const auto [id, is_new] = library_.add_game(import.player, record.game, record.judged);
        if (import.games++ == 0) import.first_game = id;
        import.added += is_new ? 1 : 0;
      }
    });
  }
  if (import.games == 0) throw UsageError(join(import.messages, "; "));
  return import;
}

Import Importer::add_file(const std::string& bytes, const std::string& encoding, Owner owner) {
  const std::string pgn = formats::read_all(api::text_source(formats::memory_source(bytes), {.reading = {encoding}}));
  if (owner.name.empty() && !owner.side) owner.name = usual_player(pgn);
  if (owner.name.empty() && owner.is_opponent) throw UsageError("say whose games these are");
  return add_games(pgn, std::move(owner), {});
}

Import Importer::fetch(const std::string& source, std::size_t newest, const std::stop_token& stop, bool is_opponent) {
  const api::SiteAddress address = address_of(source);
  const auto most = is_account(address) ? std::optional(newest) : std::nullopt;
  std::unique_lock lock(fetching_);
  const api::Fetched fetched = api::fetch(source, {.last = most}, {.stop = stop, .reading = {.sites = sites_}});
  lock.unlock();
  if (fetched.pgn.empty()) throw UsageError(fetched.failure.value_or("there is no game of standard chess there yet"));
  Import import = add_games(fetched.pgn, {is_account(address) ? address.id : "", is_opponent}, most);
  if (fetched.failure) import.messages.insert(import.messages.begin(), *fetched.failure);
  return import;
}

Import Importer::add_source(const std::string& source, bool is_opponent) {
  constexpr std::size_t kWhileTheUserWaits = 5;
  const api::SiteAddress address = address_of(source);
  Import import = fetch(source, kWhileTheUserWaits, {}, is_opponent);
  const char* site = address.kind == api::SiteAddress::Kind::ChessComPlayer ? "chess.com:" : "lichess:";
  if (is_account(address)) library_.add_account({import.player, site + address.id, kFirstGames});
  return import;
}

void Importer::fetch_accounts(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    const auto seen = library_.changes().count();
    try {
      if (const auto account = library_.account_to_fetch()) {
        std::string message;
        try {
          // As an opponent's, since that changes nothing for a player who is known.
          message = join(fetch(account->source, account->games, stop, true).messages, "; ");
        } catch (const Error& error) {
          message = error.what();
        }
        if (!stop.stop_requested()) library_.finish_fetch(*account, message);
        continue;
      }
    } catch (const std::exception& error) {
      fmt::print(stderr, "blindspot: {}\n", error.what());
    }
    library_.changes().wait(seen, stop);
  }
}

}  // namespace blindspot::server
