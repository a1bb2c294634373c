#include "plugin/library/packing.hpp"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <map>
#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/base/error.hpp"
#include "core/chess/fen.hpp"
#include "core/formats/byte_source.hpp"
#include "core/openings/book.hpp"
#include "core/tactics/theme_rules.hpp"
#include "plugin/api/resources.hpp"

namespace blindspot::library {
namespace {

// A structured binding names every member, so a type that gains one no longer compiles until it is listed here.
#define BLINDSPOT_MEMBERS(Type, ...)             \
  void visit_members(auto& visit, Type& whole) { \
    auto& [__VA_ARGS__] = whole;                 \
    visit.each(__VA_ARGS__);                     \
  }

// NOLINTBEGIN(bugprone-macro-parentheses)
BLINDSPOT_MEMBERS(analysis::Line, score, pv)
BLINDSPOT_MEMBERS(analysis::MoveLabels, judgement, only_move, missed, missed_mate)
BLINDSPOT_MEMBERS(explain::Man, role, square)
BLINDSPOT_MEMBERS(explain::Spoils, won, given, exchange, traded_minors, promotes)
BLINDSPOT_MEMBERS(explain::Idea, id, men, squares, ply, gain, net, is_gain_open, takes, backing, mate_in)
BLINDSPOT_MEMBERS(explain::PlayedLine, start, moves, ending)
BLINDSPOT_MEMBERS(explain::Tactic, theme, ply, men, is_plain_capture)
BLINDSPOT_MEMBERS(explain::Outcome, line, kind, tactic, mate_in, victim, gain, collected, spoils)
BLINDSPOT_MEMBERS(explain::Explanation, kind, played, refutation, better, flaw, lead, expected, before, after)
BLINDSPOT_MEMBERS(learn::Guess, mean, deviation)
BLINDSPOT_MEMBERS(human::RatingConversion, slope, offset)
BLINDSPOT_MEMBERS(human::Rating, own, scale, conversion, assumed)
BLINDSPOT_MEMBERS(human::Performance, usual, shift, moves)
BLINDSPOT_MEMBERS(human::HumanMove, move, chance, line, loses)
BLINDSPOT_MEMBERS(human::PositionForecast, moves, mistake_chance, miss, equal_mates, has_plain_tactic)
BLINDSPOT_MEMBERS(review::Peers, rating, forecast)
BLINDSPOT_MEMBERS(review::Trap, chance, why)
BLINDSPOT_MEMBERS(review::MoveTime, left, clock, spent, usual)
BLINDSPOT_MEMBERS(review::MoveReview, ply, position, variant, played, before, after, lines, reply, depth, settled_depth,
                  nodes, labels, peers, trap, glyph, weight, book, time, why, found, is_sacrifice, rival)
BLINDSPOT_MEMBERS(review::SideReview, rating, is_own, judged, accuracy, inaccuracies, mistakes, blunders, only_moves,
                  only_moves_found, found_by_peers, performance, played_like)
BLINDSPOT_MEMBERS(review::Spell, side, is_winning, first, lost_by)
BLINDSPOT_MEMBERS(review::Blow, ply, line, spoils, settled)
BLINDSPOT_MEMBERS(review::StoryError, ply, judgement, why, part)
BLINDSPOT_MEMBERS(review::Credit, side, kind, ply)
BLINDSPOT_MEMBERS(review::Lesson, side, kind, habit, plies)
BLINDSPOT_MEMBERS(review::Story, player, spells, is_wild, errors, blows, credit, ending, winner, lesson)
BLINDSPOT_MEMBERS(study::Groundwork, alternatives, traits)
// NOLINTEND(bugprone-macro-parentheses)
#undef BLINDSPOT_MEMBERS

void visit_members(auto& visit, explain::ExplainedLine& line) {
  visit.each(static_cast<explain::Outcome&>(line), line.idea);
}

void visit_members(auto& visit, review::GameReview& review) {
  auto& [history, first_score, moves, sides, opening, key_moments, story] = review;
  visit.each(history, first_score, moves, sides[Color::White], sides[Color::Black], key_moments, story);
  opening = openings::opening_of(history);  // which points into the program's own names
}

/// Written as they lie in memory.
template <class Type>
concept Plain =
    std::is_arithmetic_v<Type> || std::is_enum_v<Type> || std::is_same_v<Type, Square> || std::is_same_v<Type, Move>;

class Packer {
 public:
  void each(auto&... values) { (put(values), ...); }
  const std::string& bytes() const { return bytes_; }

 private:
  template <class Type>
  void put(Type& value) {
    if constexpr (Plain<Type>) {
      bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else {
      visit_members(*this, value);
    }
  }
  void put_copy(auto value) { put(value); }
  void put_size(std::size_t size) { put_copy(static_cast<std::uint32_t>(size)); }

  void put(std::string_view& text) {
    put_size(text.size());
    bytes_.append(text);
  }
  template <class Item>
  void put(std::vector<Item>& items) {
    put_size(items.size());
    for (Item& item : items) put(item);
  }
  template <class Item>
  void put(std::map<std::string, Item>& items) {
    put_size(items.size());
    for (auto& [key, item] : items) {
      put_copy(std::string_view(key));
      put(item);
    }
  }
  template <class Item>
  void put(std::optional<Item>& item) {
    put_copy(item.has_value());
    if (item) put(*item);
  }
  void put(std::optional<human::MissCurve>& curve) { put_copy(curve ? curve->log_odds() : std::vector<double>()); }
  void put(analysis::Score& score) {
    put_copy(score.mate());
    put_copy(score.clamped());
    put_copy(score.is_tablebase());
  }
  void put(analysis::WhiteScore& score) { put_copy(score.seen_by(Color::White)); }
  void put(Position& position) {
    const std::string fen = to_fen(position, CastlingLetters::Shredder);
    put_copy(std::string_view(fen));
  }
  void put(History& history) {
    put_copy(history.start());
    put_copy(history.variant());
    put_copy(std::vector(history.moves().begin(), history.moves().end()));
  }

  std::string bytes_;
};

/// It trusts its bytes, since their checksum has been checked.
class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

  void each(auto&... values) { (get(values), ...); }
  template <class Type>
  Type next() {
    Type value{};
    get(value);
    return value;
  }

 private:
  std::string_view take(std::size_t size) {
    if (size > rest_.size()) throw IoError("a stored review is damaged");
    return std::exchange(rest_, rest_.substr(size)).substr(0, size);
  }
  std::string_view next_text() { return take(next<std::uint32_t>()); }

  template <class Type>
  void get(Type& value) {
    if constexpr (Plain<Type>) {
      std::memcpy(&value, take(sizeof value).data(), sizeof value);
    } else {
      visit_members(*this, value);
    }
  }
  /// The only such text is a theme, whose name must outlive the review.
  void get(std::string_view& theme) {
    const auto known = tactics::known_themes().find(next_text());
    theme = known == tactics::known_themes().end() ? std::string_view() : *known;
  }
  template <class Item>
  void get(std::vector<Item>& items) {
    items.resize(next<std::uint32_t>());
    for (Item& item : items) get(item);
  }
  template <class Item>
  void get(std::map<std::string, Item>& items) {
    for (auto count = next<std::uint32_t>(); count > 0; --count) get(items[std::string(next_text())]);
  }
  template <class Item>
  void get(std::optional<Item>& item) {
    if (next<bool>()) item = next<Item>();
  }
  void get(std::optional<human::MissCurve>& curve) {
    if (auto log_odds = next<std::vector<double>>(); !log_odds.empty())
      curve = human::MissCurve::of_log_odds(std::move(log_odds));
  }
  void get(analysis::Score& score) {
    const auto mate = next<std::optional<int>>();
    const auto amount = next<int>();
    const bool is_tablebase = next<bool>();
    score = mate           ? analysis::Score::mate_in(*mate)
            : is_tablebase ? analysis::Score::tablebase(amount)
                           : analysis::Score::centipawns(amount);
    // Both sides of a checkmate have a mate in 0.
    if (mate == 0 && (score.clamped() > 0) != (amount > 0)) score = -score;
  }
  void get(analysis::WhiteScore& score) { score = {next<analysis::Score>(), Color::White}; }
  void get(Position& position) {
    const auto parsed = parse_fen(next_text());
    if (!parsed) throw IoError("a stored review is damaged");
    position = *parsed;
  }
  void get(History& history) {
    history = History(next<Position>());
    history.declare(next<Variant>());
    for (const Move move : next<std::vector<Move>>()) history.play(move);
  }

  std::string_view rest_;
};

std::string packed(auto value) {
  Packer packer;
  packer.each(value);
  return formats::compressed(packer.bytes());
}

template <class Type>
Type unpacked(std::string bytes) {
  if (!bytes.starts_with("\x28\xB5\x2F\xFD")) throw IoError("a stored review is damaged");
  return Unpacker(formats::read_all(formats::decompressed(formats::memory_source(std::move(bytes))))).next<Type>();
}

}  // namespace

std::string packing_format() { return std::string(api::version()) + "/1"; }

std::string pack(const review::GameReview& review) { return packed(review); }
std::string pack(const study::Groundwork& groundwork) { return packed(groundwork); }

review::GameReview unpack_review(std::string bytes) { return unpacked<review::GameReview>(std::move(bytes)); }
study::Groundwork unpack_groundwork(std::string bytes) { return unpacked<study::Groundwork>(std::move(bytes)); }

}  // namespace blindspot::library
