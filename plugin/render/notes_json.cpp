#include "plugin/render/notes_json.hpp"

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/chess/glyph_signs.hpp"
#include "core/chess/notes.hpp"
#include "core/chess/remarks.hpp"
#include "core/chess/san.hpp"
#include "plugin/render/review_json.hpp"

namespace blindspot::render {
namespace {

Glyph parse_sign(const std::string& sign) {
  if (const auto glyph = glyph_for(sign)) return *glyph;
  const auto number = sign.starts_with('$') ? parse_number<int>(sign.substr(1)) : std::nullopt;
  if (!number || *number < 0 || *number > UINT8_MAX) throw UsageError(in_quotes(sign) + " is no sign of chess");
  return static_cast<Glyph>(*number);
}

std::vector<std::string> parse_remarks(const Json& json, const char* key_of_prose) {
  return comments_with({json.value(key_of_prose, ""), json.value("drawings", std::vector<std::string>()),
                        json.value("hides_note", false)});
}

}  // namespace

Json notes_json(const GameMove& node, const Position& position, Variant variant) {
  Json notes = Json::object();
  const Remarks remarks = remarks_in(node.comments);
  if (!remarks.prose.empty()) notes["comment"] = remarks.prose;
  if (!remarks.drawings.empty()) notes["drawings"] = remarks.drawings;
  if (remarks.hides_our_note) notes["hides_note"] = true;
  for (const Glyph glyph : node.glyphs) notes["signs"].push_back(sign_of(glyph));
  for (const Variation& variation : node.alternatives)
    notes["alternatives"].push_back(variation_json(variation, position, variant));
  return notes;
}

Json variation_json(const Variation& variation, Position position, Variant variant) {
  Json moves = Json::array();
  for (const GameMove& node : variation.moves) {
    moves.push_back(step_json(position, node.move, variant));
    moves.back().update(notes_json(node, position, variant));
    position.play(node.move);
  }
  const Remarks before = remarks_in(variation.comments_before);
  Json json{{"before", before.prose}, {"moves", std::move(moves)}, {"after", prose_of(variation.comments_after)}};
  if (!before.drawings.empty()) json["drawings"] = before.drawings;
  return json;
}

Variation parse_variation(const Json& json, Position position) {
  Variation variation{parse_remarks(json, "before"), {}, comments_with({json.value("after", "")})};
  for (const Json& step : json.at("moves")) {
    const auto move = parse_san(position, step.at("san").get<std::string>());
    if (!move) throw UsageError(move.cause());
    GameMove& node = variation.moves.emplace_back(GameMove{*move, {}, parse_remarks(step, "comment")});
    for (const std::string& sign : step.value("signs", std::vector<std::string>()))
      node.glyphs.push_back(parse_sign(sign));
    if (step.contains("alternatives")) {
      for (const Json& line : step["alternatives"]) node.alternatives.push_back(parse_variation(line, position));
    }
    position.play(*move);
  }
  return variation;
}

}  // namespace blindspot::render
