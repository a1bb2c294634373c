#pragma once

#include <algorithm>
#include <optional>

#include "core/chess/bitboard.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/square.hpp"
#include "core/learn/sparse_rows.hpp"

// Facts as rows of an embedding table. A fact's type carries its number of cases, so the layout follows from the code.
namespace blindspot::features {

/// One of `Cases` cases. A product of categories has a case for each combination.
template <int Cases>
struct Category {
  static constexpr int kCases = Cases;
  int value;

  template <int Other>
  constexpr Category<Cases * Other> operator*(Category<Other> other) const {
    return {value * Other + other.value};
  }
};

constexpr Category<2> category(bool fact) { return {fact ? 1 : 0}; }
constexpr Category<6> category(Role role) { return {index(role)}; }
constexpr Category<7> category(std::optional<Role> role) { return {role ? index(*role) + 1 : 0}; }
constexpr Category<64> category(Square square) { return {square.number()}; }

/// A number held within Low to High.
template <int Low, int High>
constexpr Category<High - Low + 1> within(int number) {
  return {std::clamp(number, Low, High) - Low};
}

/// How many of the limits the number reaches.
template <int... Limits>
constexpr Category<sizeof...(Limits) + 1> bucket(int number) {
  return {((number >= Limits ? 1 : 0) + ...)};
}

/// Writes one list of rows. Each call takes the next block of the table, so calls must not be conditional.
class RowWriter {
 public:
  explicit RowWriter(learn::SparseRows& rows) : rows_(rows) {}

  template <int Cases>
  void add(Category<Cases> fact) {
    add_if(true, fact);
  }

  template <int Cases>
  void add_if(bool applies, Category<Cases> fact) {
    if (applies) rows_.add(next_block_ + fact.value);
    next_block_ += Cases;
  }

  template <class Describe>
  void add_each(Bitboard squares, Describe describe) {
    for (const Square square : squares) rows_.add(next_block_ + describe(square).value);
    next_block_ += decltype(describe(Square()))::kCases;
  }

  /// Ends the list, and returns the size of the table.
  int finish() {
    rows_.end_list();
    return next_block_;
  }

 private:
  learn::SparseRows& rows_;
  int next_block_ = 0;
};

}  // namespace blindspot::features
