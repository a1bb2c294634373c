#include "core/formats/pgn_reader.hpp"

#include <algorithm>
#include <cstddef>
#include <iterator>

#include "core/base/error.hpp"
#include "core/chess/san.hpp"
#include "core/formats/piece_letters.hpp"

namespace blindspot::formats {
namespace {

using Kind = PgnToken::Kind;

constexpr std::size_t kMostTokensInAGame = 1'000'000;
constexpr std::size_t kMostBytesInAGame = 64 << 20;
constexpr std::size_t kMostTags = 1000;
constexpr std::size_t kLongestTagBytes = 64 << 10;

/// Tells a title or a remark from the moves of a game without tags.
bool is_prose(const std::vector<PgnToken>& line) {
  const auto is_move = [](const PgnToken& token) { return token.kind == Kind::Move && looks_like_move(token.text); };
  const auto is_word = [&](const PgnToken& token) { return token.kind == Kind::Move && !is_move(token); };
  const auto moves = std::count_if(line.begin(), line.end(), is_move);
  const auto words = std::count_if(line.begin(), line.end(), is_word);
  if (line.front().kind == Kind::Number && line.front().text == "1" && line.size() <= 3) return false;
  if (line.front().kind == Kind::Fault || line.front().kind == Kind::Result) return false;
  return !is_move(line.front()) && (moves == 0 || (moves == 1 && words > 0));
}

void append(std::vector<PgnToken>& to, std::vector<PgnToken>& from) {
  std::move(from.begin(), from.end(), std::back_inserter(to));
  from.clear();
}

}  // namespace

void PgnReader::keep(std::vector<PgnToken>& tokens, PgnToken token) {
  bytes_kept_ += token.text.size();
  if (tokens.size() >= kMostTokensInAGame)
    give_up(tokens, token.line, "the game has more than a million moves and notes");
  if (bytes_kept_ > kMostBytesInAGame) give_up(tokens, token.line, "the game is longer than 64 MB");
  if (!is_too_large_) tokens.push_back(std::move(token));
}

void PgnReader::give_up(std::vector<PgnToken>& tokens, std::size_t line, const char* cause) {
  if (!std::exchange(is_too_large_, true)) tokens.push_back({.kind = Kind::Fault, .text = cause, .line = line});
}

std::optional<PgnRecord> PgnReader::next() {
  bytes_kept_ = 0;
  is_too_large_ = false;
  PgnRecord record = std::exchange(begun_, {});
  record.movetext.reserve(256);
  if (record.line == 0) {
    read_preamble(record);
  } else {
    read_tags(record);
  }
  if (record.line == 0) return std::nullopt;
  if (record.movetext.empty() || record.movetext.back().kind != Kind::Result) read_movetext(record);
  try {
    read_comments_behind(record);
  } catch (const IoError&) {
    // The game is whole. The next call meets the fault again.
  }
  return record;
}

/// They are this game's up to a blank line.
void PgnReader::read_comments_behind(PgnRecord& record) {
  while (lexer_.peek() != nullptr && lexer_.peek()->kind == Kind::Comment) {
    auto& owner = lexer_.peek()->after_blank_line || !loose_comments_.empty() ? loose_comments_ : record.movetext;
    keep(owner, lexer_.take());
  }
  if (lexer_.peek() == nullptr) append(record.movetext, loose_comments_);
}

/// Reads up to the first move, or the first line of moves if there are no tags. Sets the line if there is a game.
void PgnReader::read_preamble(PgnRecord& record) {
  append(record.movetext, loose_comments_);
  while (const PgnToken* first = lexer_.peek()) {
    const std::size_t line = first->line;
    if (first->kind == Kind::Tag || first->kind == Kind::Fault) {
      record.line = line;
      return read_tags(record);
    }
    if (first->kind == Kind::Comment) {
      keep(record.movetext, lexer_.take());
      continue;
    }
    std::vector<PgnToken> tokens;
    while (lexer_.peek() != nullptr && lexer_.peek()->line == line && lexer_.peek()->kind != Kind::Tag) {
      tokens.push_back(lexer_.take());
      if (tokens.back().kind == Kind::Result || tokens.size() > kMostTokensInAGame) break;
    }
    if (is_prose(tokens)) {
      if (lines_skipped_++ == 0) first_line_skipped_ = line;
    } else if (tokens.size() > 1 || tokens.front().kind != Kind::Result) {  // a result written twice is no game
      record.line = line;
      return append(record.movetext, tokens);
    }
  }
}

void PgnReader::read_tags(PgnRecord& record) {
  std::vector<std::pair<std::size_t, std::size_t>> gaps;  // the place and line of each tag after a blank line
  while (const PgnToken* token = lexer_.peek()) {
    if (token->kind == Kind::Tag) {
      // Blank lines may stand between one game's tags. A tag that comes again shows that a game had no moves.
      if (token->after_blank_line && !record.tags.empty() && gaps.size() < 2)
        gaps.emplace_back(record.tags.size(), token->line);
      const auto same_name = [&](const Tag& tag) { return tag.name == token->text; };
      if ((!gaps.empty() || token->text == "Event") && std::any_of(record.tags.begin(), record.tags.end(), same_name)) {
        if (gaps.size() == 1) {  // then that is where the next game began
          begun_ = {gaps[0].second,
                    {record.tags.begin() + static_cast<std::ptrdiff_t>(gaps[0].first), record.tags.end()}};
          record.tags.resize(gaps[0].first);
        }
        return;
      }
      PgnToken tag = lexer_.take();
      if (record.tags.size() == kMostTags) {
        give_up(record.movetext, tag.line, "the game has more than 1000 tags");
      } else if (tag.text.size() + tag.value.size() > kLongestTagBytes) {
        give_up(record.movetext, tag.line, "a tag is longer than 64 kB");
      } else {
        record.tags.push_back({std::move(tag.text), std::move(tag.value)});
      }
    } else if (token->kind == Kind::Comment || token->kind == Kind::Fault) {
      keep(record.movetext, lexer_.take());
    } else {
      return;
    }
  }
}

void PgnReader::read_movetext(PgnRecord& record) {
  int open_variations = 0;
  int plies = 0;
  bool counted_past_one = false;
  const auto note = [&](const PgnToken& token) {
    open_variations += token.kind == Kind::Open ? 1 : token.kind == Kind::Close ? -1 : 0;
    if (open_variations > 0) return;
    plies += token.kind == Kind::Move ? 1 : 0;
    if (token.kind != Kind::Number) return;
    if (token.text == "1" && std::exchange(counted_past_one, false)) plies = 0;
    counted_past_one = token.text != "1";
  };
  std::for_each(record.movetext.begin(), record.movetext.end(), note);
  while (const PgnToken* next = lexer_.peek()) {
    if (next->kind == Kind::Tag) return;
    // With neither result nor tags between two games, the second shows only by starting to count again. Black's first
    // move may bear the number 1 too.
    if (next->kind == Kind::Number && next->text == "1" && open_variations <= 0 && plies > (counted_past_one ? 0 : 1) &&
        next->line > record.movetext.back().line)
      return;
    PgnToken token = lexer_.take();
    note(token);
    const bool ends_game = token.kind == Kind::Result && open_variations <= 0;
    keep(record.movetext, std::move(token));
    if (ends_game) return;
  }
}

}  // namespace blindspot::formats
