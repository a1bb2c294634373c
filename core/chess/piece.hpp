#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace blindspot::inline chess {

enum class Color : std::uint8_t { White, Black };
enum class Role : std::uint8_t { Pawn, Knight, Bishop, Rook, Queen, King };

inline constexpr std::array kColors{Color::White, Color::Black};
inline constexpr std::array kRoles{Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King};

constexpr int index(Color color) { return static_cast<int>(color); }
constexpr int index(Role role) { return static_cast<int>(role); }
constexpr Color operator!(Color color) { return color == Color::White ? Color::Black : Color::White; }

constexpr std::string_view name(Color color) { return color == Color::White ? "White" : "Black"; }
constexpr std::string_view name(Role role) {
  constexpr std::array<std::string_view, 6> kNames{"pawn", "knight", "bishop", "rook", "queen", "king"};
  return kNames[index(role)];
}
constexpr char upper_letter(Role role) { return "PNBRQK"[index(role)]; }
constexpr char lower_letter(Role role) { return "pnbrqk"[index(role)]; }

/// The role for an English piece letter in either case.
constexpr std::optional<Role> role_from_letter(char letter) {
  for (const Role role : kRoles) {
    if (letter == upper_letter(role) || letter == lower_letter(role)) return role;
  }
  return std::nullopt;
}

/// The schoolbook value in pawns. The king's only has to exceed any possible gain.
constexpr int value(Role role) {
  constexpr std::array kValues{1, 3, 3, 5, 9, 100};
  return kValues[index(role)];
}

struct Piece {
  Color color;
  Role role;
  friend constexpr bool operator==(Piece, Piece) = default;
};

/// One value for each side.
template <class Value>
struct ByColor {
  std::array<Value, 2> values{};
  constexpr Value& operator[](Color color) { return values[index(color)]; }
  constexpr const Value& operator[](Color color) const { return values[index(color)]; }
  friend constexpr bool operator==(const ByColor&, const ByColor&) = default;
};

}  // namespace blindspot::inline chess
