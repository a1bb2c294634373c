#include "plugin/render/notes_json.hpp"

#include <string>
#include <utility>

#include "core/chess/glyph_signs.hpp"
#include "core/chess/notes.hpp"
#include "plugin/render/review_json.hpp"

namespace blindspot::render {
namespace {

Json variation_json(const Variation& variation, Position position, Variant variant) {
  Json moves = Json::array();
  for (const GameMove& node : variation.moves) {
    moves.push_back(step_json(position, node.move, variant));
    moves.back().update(notes_json(node, position, variant));
    position.play(node.move);
  }
  return {{"before", prose_of(variation.comments_before)},
          {"moves", std::move(moves)},
          {"after", prose_of(variation.comments_after)}};
}

}  // namespace

Json notes_json(const GameMove& node, const Position& position, Variant variant) {
  Json notes = Json::object();
  if (const std::string comment = prose_of(node.comments); !comment.empty()) notes["comment"] = comment;
  for (const Glyph glyph : node.glyphs) notes["signs"].push_back(sign_of(glyph));
  for (const Variation& variation : node.alternatives)
    notes["alternatives"].push_back(variation_json(variation, position, variant));
  return notes;
}

}  // namespace blindspot::render
