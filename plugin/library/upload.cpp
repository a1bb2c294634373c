#include "plugin/library/upload.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <span>
#include <utility>

#include "core/base/text.hpp"
#include "core/chess/fen.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/provenance.hpp"
#include "core/formats/encoding.hpp"
#include "core/formats/pgn_lexer.hpp"
#include "core/formats/pgn_parser.hpp"
#include "core/formats/pgn_reader.hpp"
#include "core/review/own_notes.hpp"
#include "plugin/library/zip_archive.hpp"

namespace blindspot::library {
namespace {

formats::ByteSource view_of(std::string_view bytes) {
  return [bytes](std::span<char> out) mutable {
    const std::size_t count = bytes.copy(out.data(), out.size());
    bytes.remove_prefix(count);
    return count;
  };
}

/// `visit` gets an empty name for a file that stands alone. Macs add hidden files to an archive.
void for_each_file(std::string_view bytes, const std::function<void(const std::string&, formats::ByteSource)>& visit) {
  if (!is_zip_archive(bytes)) return visit("", view_of(bytes));
  for_each_zipped_file(bytes, [&](std::string name, formats::ByteSource content) {
    formats::mend_to_utf8(name);
    name = printable(name.substr(name.rfind('/') + 1));
    if (!name.starts_with('.')) visit(name, std::move(content));
  });
}

/// Unpacks all, and keeps nothing.
void check_size(std::string_view bytes, std::size_t megabytes, const api::Job& job) {
  std::vector<char> buffer(1 << 16);
  std::size_t size = 0;
  for_each_file(bytes, [&](const std::string& /*name*/, formats::ByteSource content) {
    try {
      content = formats::decompressed(std::move(content));
      // A file may be packed twice, and the reader would unpack that too.
      if (!formats::peek(content, 1).empty()) content = formats::decompressed(std::move(content));
      while (const std::size_t count = content(buffer)) {
        job.throw_if_stopped();
        size += count;
        if (size > megabytes << 20)
          throw UsageError(fmt::format("unpacked, it has more than {} MB, which is the limit; split it", megabytes));
      }
    } catch (const IoError&) {
      return;  // it is met again, and told, when the file is read
    }
  });
}

/// What a file is, if its first bytes show that it is no PGN.
std::optional<std::string> other_kind_of_file(std::string_view head) {
  constexpr std::array<std::string_view, 4> kPictures{"\x89PNG", "\xFF\xD8\xFF", "GIF8", "RIFF"};
  if (std::any_of(kPictures.begin(), kPictures.end(), [&](std::string_view start) { return head.starts_with(start); }))
    return "it is a picture; Blindspot reads games as text, in PGN";
  if (head.starts_with("%PDF")) return "it is a PDF document; Blindspot reads games as text, in PGN";
  if (trim(head).starts_with("{\"") && head.find("\"blindspot-") != std::string_view::npos)
    return "it is an export of Blindspot's, not a file of games; restore it under People";
  const bool is_wide = head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF") ||
                       5 * static_cast<std::size_t>(std::count(head.begin(), head.end(), '\0')) > 2 * head.size();
  const auto is_control = [](unsigned char c) { return c < ' ' && !is_space(static_cast<char>(c)) && c != 0; };
  if (!is_wide && 20 * static_cast<std::size_t>(std::count_if(head.begin(), head.end(), is_control)) > head.size())
    return "it is not text; if it is a database of ChessBase or Scid, export it there as PGN";
  return std::nullopt;
}

/// For text with neither a tag nor a game.
std::string what_text_is(std::string_view head) {
  const auto parts = words(head);
  if (parts.empty()) return "it is empty";
  if (std::count(parts[0].begin(), parts[0].end(), '/') >= 4) {
    const auto position = parse_fen(trim(head));
    return position ? "it is a position, not a game; open it on the analysis board"
                    : "that FEN cannot be used: " + position.cause();
  }
  constexpr std::size_t kLongestName = 40;
  if (trim(head).size() < kLongestName && std::none_of(head.begin(), head.end(), is_digit))
    return in_quotes(trim(head)) + " is no game, nor a user name, which has no spaces";
  return "it holds no games: Blindspot reads PGN, in which moves are written as in 1. e4 e5";
}

bool looks_like_game(const formats::PgnRecord& record) {
  const auto is_move = [](const formats::PgnToken& token) {
    return token.kind == formats::PgnToken::Kind::Move && std::any_of(token.text.begin(), token.text.end(), is_digit);
  };
  // The first may be its number.
  const auto first = std::span(record.movetext).first(std::min<std::size_t>(record.movetext.size(), 2));
  return !record.tags.empty() || std::any_of(first.begin(), first.end(), is_move);
}

class UploadReader {
 public:
  UploadReader(Upload& upload, const api::Job& job, const std::string& file)
      : upload_(upload), job_(job), file_(file) {}

  void read(formats::ByteSource content, const std::string& encoding) {
    try {
      content = formats::decompressed(std::move(content));
      const std::string head = formats::peek(content, 1024);
      if (const auto cause = other_kind_of_file(head)) return tell(0, *cause);
      formats::PgnReader reader(encoding.empty() ? std::move(content) : formats::decoded(std::move(content), encoding));
      while (const auto record = reader.next()) take(*record);
      if (!has_games_) return tell(0, what_text_is(head));
      if (first_stray_line_ == 0) first_stray_line_ = reader.first_line_skipped();
      if (first_stray_line_ > 0) tell(first_stray_line_, "passed over text outside any game");
      if (const auto line = reader.lines().first_line_not_unicode())
        tell(*line,
             "this is not Unicode, and is read as Western letters; if names come out wrong, send it again with the "
             "right ones chosen");
    } catch (const IoError& error) {
      tell(0, error.what());
    }
  }

 private:
  void tell(std::size_t line, const std::string& text) {
    std::vector<std::string> place;
    if (!file_.empty()) place.push_back(file_);
    if (line > 0) place.push_back(fmt::format("line {}", line));
    upload_.messages.add(place.empty() ? text : join(place, ", ") + ": " + text);
  }

  void take(const formats::PgnRecord& record) {
    constexpr std::size_t kMostPlies = 2000;
    job_.throw_if_stopped();
    if (upload_.games.size() + upload_.unreadable >= Upload::kMostGames)
      throw UsageError("it has more than 100,000 games, which is the limit; split it");
    auto game = formats::parse_game(record);
    if (!looks_like_game(record) && (!game || game->main_line.moves.empty())) {
      if (first_stray_line_ == 0) first_stray_line_ = record.line;
      return;
    }
    has_games_ = true;
    if (game && game->main_line.moves.size() > kMostPlies)
      game = formats::Refusal{record.line, "it has more than 1,000 moves, which is too many to analyse"};
    if (!game) {
      ++upload_.unreadable;
      std::vector<std::string> names;
      for (const auto& [tag, value] : record.tags) {
        if ((tag == "White" || tag == "Black") && !is_blank_tag(value)) names.push_back(in_quotes(value));
      }
      const std::string which = names.empty() ? "a game" : "the game of " + join(names, " and ");
      return tell(game.failure().line, which + " is left out: " + game.cause());
    }
    for (const Doubt& doubt : game->doubts) tell(doubt.line, doubt.text);
    review::strip_notes(*game);
    UploadedGame& added = upload_.games.emplace_back(UploadedGame{GameRecord(*game)});
    for (const Color side : kColors) {
      const std::string_view name = trim(player_name(*game, side));
      added.players[side] = {added.record.row.site, std::string(is_blank_tag(name) ? "" : name)};
    }
  }

  Upload& upload_;
  const api::Job& job_;
  const std::string& file_;
  bool has_games_ = false;
  std::size_t first_stray_line_ = 0;
};

}  // namespace

void Messages::add(std::string text) {
  constexpr std::size_t kMost = 20;
  if (all_.size() < kMost) all_.push_back(std::move(text));
  if (all_.size() == kMost) all_.emplace_back("there may be more such messages");
}

Upload Upload::read(std::string_view bytes, const std::string& encoding, const api::Job& job) {
  Upload upload;
  try {
    check_size(bytes, kMostMegabytes, job);
    for_each_file(bytes, [&](const std::string& file, formats::ByteSource content) {
      UploadReader(upload, job, file).read(std::move(content), encoding);
    });
  } catch (const IoError& error) {
    upload.messages.add(error.what());
  }
  if (!upload.games.empty()) return upload;
  constexpr std::size_t kMostCauses = 3;
  const auto& causes = upload.messages.all();
  throw UsageError(causes.empty() ? "the archive holds no file of games"
                                  : join(std::span(causes).first(std::min(causes.size(), kMostCauses)), "; "));
}

std::string unpack_within(std::string_view bytes, std::size_t megabytes, const api::Job& job) {
  try {
    check_size(bytes, megabytes, job);
    return formats::read_all(formats::decompressed(view_of(bytes)));
  } catch (const IoError& error) {
    throw UsageError(error.what());
  }
}

}  // namespace blindspot::library
