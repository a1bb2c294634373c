#pragma once

#include <string_view>

/// One function for each parser. It may throw an Error, and aborts where what was read is not what it should be.
namespace blindspot::fuzz {

inline void require(bool holds) {
  if (!holds) std::abort();
}

void pgn(std::string_view text);
void fen(std::string_view text);
void san(std::string_view text);
void csv(std::string_view text);
void positions(std::string_view text);
void host(std::string_view text);
void engine(std::string_view text);
void tags(std::string_view text);
void question(std::string_view text);
void sites(std::string_view text);

void model(std::string_view bytes);
void policy(std::string_view edits);
void shard(std::string_view text);

}  // namespace blindspot::fuzz
