#include "core/formats/pgn_lexer.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/chess/glyph_signs.hpp"

namespace blindspot::formats {
namespace {

using Kind = PgnToken::Kind;
constexpr auto kNowhere = std::string_view::npos;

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
    token.text.append(rest_) += '\n';
    // Were it allowed to run on, an unclosed comment would silently swallow the games up to the next brace.
    const bool runs_away = !next_line() || token.text.size() > LineReader::kLongestLineBytes ||
                           (starts_tag(rest_) && trim(rest_).ends_with(']') && (blank || rest_.starts_with("[Event ")));
    if (runs_away) {
      token.kind = Kind::Fault;
      token.text = "a comment is never closed";
      return;
    }
  }
  token.text = std::string(trim(token.text.append(rest_.substr(0, end))));
  rest_.remove_prefix(end + 1);
}

void PgnLexer::scan_tag() {
  for (const std::string_view forum_markup : {"[pgn]", "[/pgn]"}) {
    if (equal_ignoring_case(rest_.substr(0, forum_markup.size()), forum_markup)) {
      return rest_.remove_prefix(forum_markup.size());
    }
  }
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
  add(Kind::Tag, std::string(name)).value = std::move(value);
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
  if (!is_letter(word[0])) {
    const auto digits = std::min(word.find_first_not_of("0123456789"), word.size());
    const bool numbered = (digits == word.size() && word != "0000") || word.substr(digits).starts_with('.');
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
  // Every move holds a digit or ends its letters with O; what follows that and its check sign is judgement.
  const auto last = word.find_last_of("0123456789OoQRBNDTLSFCAPqrbn).");
  const bool is_symbol =
      last == kNowhere ? !word.starts_with("--") || word == "--+" : word.size() <= 2 && !is_digit(word.back());
  if (is_symbol && glyph_for(word)) return add_glyphs(word);
  std::size_t end = last != kNowhere ? last + 1 : word.starts_with("--") ? 2 : word.size();
  while (end < word.size() && (word[end] == '+' || word[end] == '#') && !glyph_for(word.substr(end))) ++end;
  // "Nf3+=" may be a check and "=", or "+=". The move is the same, and the longer symbol is the likelier.
  const bool marked = end < word.size() && !is_letter(word[end]);
  add(Kind::Move, std::string(marked ? word.substr(0, end) : word));
  if (marked) add_glyphs(word.substr(end));
}

void PgnLexer::add_glyphs(std::string_view marks) {
  constexpr std::size_t kLongestRunOfMarks = 100;  // each becomes a token before the reader can count them
  while (!marks.empty()) {
    std::size_t length = marks.size() > kLongestRunOfMarks ? 0 : std::min<std::size_t>(marks.size(), 5);
    while (length > 0 && !glyph_for(marks.substr(0, length))) --length;
    if (length == 0) {
      if (marks != "+" && marks != "#") add(Kind::Fault, in_quotes(marks) + " is not a glyph");
      return;
    }
    add(Kind::Glyph).glyph = *glyph_for(marks.substr(0, length));
    marks.remove_prefix(length);
  }
}

}  // namespace blindspot::formats
