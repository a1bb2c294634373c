#include "core/formats/pgn_lexer.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "core/base/text.hpp"
#include "core/chess/glyph_signs.hpp"
#include "core/formats/move_signs.hpp"

namespace blindspot::formats {
namespace {

using Kind = PgnToken::Kind;
constexpr auto kNowhere = std::string_view::npos;
constexpr std::size_t kLongestComment = LineReader::kLongestLineBytes;

/// The bytes of white space at the start, which includes what word processors and web pages leave behind.
std::size_t space_length(std::string_view text) {
  if (is_space(text[0]) || text[0] == '\x1A') return 1;
  if (static_cast<unsigned char>(text[0]) < 0x80) return 0;
  for (const std::string_view space :
       {"\u00A0", "\u2002", "\u2003", "\u2009", "\u200B", "\u200E", "\u202F", "\u2060"}) {
    if (text.starts_with(space)) return space.size();
  }
  return 0;
}

std::string plain_punctuation(std::string_view word) {
  std::string plain(word);
  for (const std::string_view dash : {"‐", "‑", "‒", "–", "—", "−"}) replace_all(plain, dash, "-");
  replace_all(plain, "…", "...");
  replace_all(plain, "×", "x");
  replace_all(plain, "†", "+");
  replace_all(plain, "‡", "#");
  replace_all(plain, "О-О-О", "O-O-O");  // in Cyrillic letters
  replace_all(plain, "О-О", "O-O");
  return plain;
}

bool is_name_character(char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '-'; }

std::size_t name_length(std::string_view text) {
  return std::find_if_not(text.begin(), text.end(), is_name_character) - text.begin();
}

/// Whether `text` begins like `[Name "`.
bool starts_tag(std::string_view text) {
  if (text.size() < 2 || text[0] != '[' || !is_letter(text[1])) return false;
  return trim(text.substr(1 + name_length(text.substr(1)))).starts_with('"');
}

struct ValueEnd {
  std::size_t value;  // one past the value
  std::size_t tag;    // one past the closing bracket
};

/// A value ends at a quote before a bracket. That leaves room for the unescaped quotes that programs write.
std::optional<ValueEnd> quoted_value_end(std::string_view text) {
  std::optional<ValueEnd> escaped;  // as in "Open \"], where the backslash was meant as itself
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool is_escaped = text[at] == '\\' && at + 1 < text.size();
    if (is_escaped) ++at;
    if (text[at] != '"') continue;
    const auto next = text.find_first_not_of(" \t", at + 1);
    if (next == kNowhere || text[next] != ']') continue;
    if (!is_escaped) return ValueEnd{at, next + 1};
    escaped = ValueEnd{at, next + 1};
  }
  if (escaped) return escaped;
  const auto bracket = text.rfind(']');  // the closing quote is missing
  return bracket == kNowhere ? std::nullopt : std::optional(ValueEnd{bracket, bracket + 1});
}

std::string unescape(std::string_view text) {
  std::string value;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\\' && at + 1 < text.size() && (text[at + 1] == '"' || text[at + 1] == '\\')) ++at;
    value += text[at];
  }
  return value;
}

}  // namespace

std::optional<std::string> standard_result(std::string_view text) {
  if (text == "*") return "*";
  if (text == "1-0" || text == "1:0") return "1-0";
  if (text == "0-1" || text == "0:1") return "0-1";
  for (const std::string_view draw : {"1/2-1/2", "½-½", "½–½", "½:½", "1/2", "½", "0.5-0.5"}) {
    if (text == draw) return "1/2-1/2";
  }
  return std::nullopt;
}

const PgnToken* PgnLexer::peek() {
  while (ready_.empty()) {
    if (!rest_.empty()) {
      scan();
    } else if (!next_line()) {
      return nullptr;
    } else if (rest_.starts_with('%')) {  // the standard's escape for other programs' data
      rest_ = {};
    } else if (trim(rest_).empty()) {
      after_blank_line_ = true;
    }
  }
  return &ready_.front();
}

PgnToken PgnLexer::take() {
  PgnToken token = std::move(ready_.front());
  ready_.pop_front();
  return token;
}

bool PgnLexer::next_line() {
  rest_ = {};
  if (!lines_.next(line_)) return false;
  rest_ = line_;
  return true;
}

PgnToken& PgnLexer::add(Kind kind, std::string text) {
  PgnToken& token = ready_.emplace_back();
  token.kind = kind;
  token.text = std::move(text);
  token.line = lines_.line_number();
  token.after_blank_line = std::exchange(after_blank_line_, false);
  return token;
}

void PgnLexer::scan() {
  if (const std::size_t space = space_length(rest_)) return rest_.remove_prefix(space);
  switch (rest_[0]) {
    case '{': return scan_comment();
    case '[': return scan_tag();
    case ';':
      add(Kind::Comment, std::string(trim(rest_.substr(1))));
      rest_ = {};
      return;
    case '(': add(Kind::Open); break;
    case ')': add(Kind::Close); break;
    case '}': add(Kind::Fault, "a } closes no comment"); break;
    default: return scan_word();
  }
  rest_.remove_prefix(1);
}

void PgnLexer::scan_comment() {
  PgnToken& token = add(Kind::Comment);
  rest_.remove_prefix(1);
  std::size_t end = 0;
  while ((end = rest_.find('}')) == kNowhere) {
    const bool blank = trim(line_).empty();
    if (token.text.size() <= kLongestComment) token.text.append(rest_) += '\n';
    // Were it allowed to run on, an unclosed comment would silently swallow the games up to the next brace.
    const bool runs_away =
        !next_line() || (starts_tag(rest_) && trim(rest_).ends_with(']') && (blank || rest_.starts_with("[Event ")));
    if (runs_away) {
      token.kind = Kind::Fault;
      token.text = "a comment is never closed";
      return;
    }
  }
  token.text.append(rest_.substr(0, end));
  rest_.remove_prefix(end + 1);
  if (token.text.size() > kLongestComment) token.kind = Kind::Fault;
  token.text = token.kind == Kind::Fault ? "a comment is longer than 16 MB" : std::string(trim(token.text));
}

/// A tag that is not closed on its line takes in the next few, if it is whole then.
void PgnLexer::join_lines_of_tag() {
  constexpr std::size_t kMostLinesAdded = 4;
  std::string joined(rest_);
  for (std::size_t added = 0; added < kMostLinesAdded; ++added) {
    const std::string* more = lines_.ahead(added);
    if (more == nullptr || trim(*more).starts_with('[')) return;
    joined = std::string(trim(joined)) + (trim(joined) == "[" ? "" : " ") + *more;
    const std::size_t bracket = joined.find(']');
    if (bracket == kNowhere) continue;
    if (!starts_tag(joined) || !trim(std::string_view(joined).substr(0, bracket)).ends_with('"')) return;
    for (std::size_t used = 0; used <= added; ++used) next_line();
    rest_ = line_ = joined;
    return;
  }
}

void PgnLexer::scan_tag() {
  for (const std::string_view forum_markup : {"[pgn]", "[/pgn]"}) {
    if (equal_ignoring_case(rest_.substr(0, forum_markup.size()), forum_markup)) {
      return rest_.remove_prefix(forum_markup.size());
    }
  }
  const std::size_t line = lines_.line_number();
  if (rest_.find(']') == kNowhere) join_lines_of_tag();
  std::string_view text = trim(rest_.substr(1));
  const std::string_view name = text.substr(0, name_length(text));
  text = trim(text.substr(name.size()));
  while (!text.empty() && space_length(text) > 0) text.remove_prefix(space_length(text));

  std::optional<ValueEnd> end;
  const bool in_plain_quotes = text.starts_with('"');
  if (in_plain_quotes) {
    text.remove_prefix(1);
    end = quoted_value_end(text);
  } else if (const auto bracket = text.find(']'); bracket != kNowhere && bracket > 0) {
    end = ValueEnd{bracket, bracket + 1};
  }
  if (name.empty() || !end) {
    add(Kind::Fault, "broken tag " + in_quotes(rest_));
    rest_ = {};
    return;
  }
  std::string value = unescape(text.substr(0, end->value));
  if (!in_plain_quotes) {
    for (const std::string_view curly_quote : {"“", "”", "„"}) replace_all(value, curly_quote, "");
  }
  PgnToken& tag = add(Kind::Tag, std::string(name));
  tag.value = std::move(value);
  tag.line = line;
  rest_ = text.substr(end->tag);
}

void PgnLexer::scan_word() {
  const auto ends_word = [](char c) {
    return c == '{' || c == '}' || c == '(' || c == ')' || c == '[' || c == ';' || c == '$' || c == '*';
  };
  std::size_t end = 1;
  bool ascii = static_cast<unsigned char>(rest_[0]) < 0x80;
  while (end < rest_.size()) {
    const std::string_view ahead = rest_.substr(end);
    const bool after_last_rank =
        end > 1 && is_letter(rest_[end - 2]) && (rest_[end - 1] == '8' || rest_[end - 1] == '1');
    if (after_last_rank && ahead.size() > 2 && ahead[0] == '(' && ahead[2] == ')') {  // a8(Q)
      end += 3;
    } else if (space_length(ahead) > 0 || ends_word(ahead[0])) {
      break;
    } else {
      ascii = ascii && static_cast<unsigned char>(ahead[0]) < 0x80;
      ++end;
    }
  }
  const std::string_view word = rest_.substr(0, end);
  rest_.remove_prefix(end);
  if (ascii) return add_word(word);
  add_word(plain_punctuation(word));
}

void PgnLexer::add_word(std::string_view word) {
  if (word.ends_with(',')) word.remove_suffix(1);
  if (word.empty() || word == "e.p." || word == "ep") return;
  if (word[0] == '$') {
    const auto number = parse_number<std::uint8_t>(word.substr(1));
    if (number) add(Kind::Glyph).glyph = static_cast<Glyph>(*number);
    if (!number) add(Kind::Fault, in_quotes(word) + " is not a glyph");
    return;
  }
  if (const std::size_t length = leading_sign_length(word); length > 0 && !glyphs_for(word)) {
    PgnToken& sign = add(Kind::Glyph);
    sign.glyph = *glyph_for(word.substr(0, length));
    sign.leads_move = true;
    word.remove_prefix(length);
  }
  if (!is_letter(word[0])) {
    const auto digits = std::min(word.find_first_not_of("0123456789"), word.size());
    const bool is_move_of_zeros = word == "00" || word == "000" || word == "0000";  // castling, or a null move
    const bool numbered = (digits == word.size() && !is_move_of_zeros) || word.substr(digits).starts_with('.');
    if (auto result = numbered && word[0] != '0' ? std::nullopt : standard_result(word)) {
      add(Kind::Result, std::move(*result));
      return;
    }
    if (numbered) {
      if (digits > 0) add(Kind::Number, std::string(word.substr(0, digits)));
      word.remove_prefix(std::min(word.find_first_not_of('.', digits), word.size()));
      if (word.empty()) return;
    }
  }
  add_move(word);
}

/// A move, signs that judge it, or both.
void PgnLexer::add_move(std::string_view word) {
  const std::size_t length = word.find_first_of("0123456789") == kNowhere && glyphs_for(word) ? 0 : move_length(word);
  if (length > 0) add(Kind::Move, std::string(word.substr(0, length)));
  const std::string_view signs = word.substr(length);
  const auto glyphs = glyphs_for(signs);
  if (!glyphs) {
    add(Kind::Fault, in_quotes(signs) + " is not a glyph");
    return;
  }
  for (const Glyph glyph : *glyphs) add(Kind::Glyph).glyph = glyph;
}

}  // namespace blindspot::formats
