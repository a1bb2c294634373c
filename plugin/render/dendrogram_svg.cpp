#include "plugin/render/dendrogram_svg.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

#include "plugin/render/markup.hpp"

namespace blindspot::render {

std::string dendrogram_svg(const study::Dendrogram& tree, std::span<const LeafLabel> labels) {
  constexpr std::array kColours{"#1b6ca8", "#b4530a", "#22794a", "#a3326e", "#6247aa", "#0f7c82", "#7a6400"};
  constexpr double kRow = 16;
  constexpr double kLeft = 20;
  constexpr double kLeaves = 420;
  constexpr double kTop = 44;
  struct Placed {
    double x = kLeaves;
    double y = 0;
    const char* colour = "#555";
  };
  std::vector<Placed> nodes(tree.leaves + tree.merges.size());
  std::string body;
  std::size_t rows = 0;
  std::size_t longest = 0;
  for (std::vector pending{nodes.size() - 1}; !pending.empty();) {
    const std::size_t node = pending.back();
    pending.pop_back();
    if (node >= tree.leaves) {
      pending.insert(pending.end(), {tree.merges[node - tree.leaves].right, tree.merges[node - tree.leaves].left});
      continue;
    }
    nodes[node] = {kLeaves, kTop + kRow * static_cast<double>(rows++),
                   kColours[labels[node].cluster % kColours.size()]};
    longest = std::max(longest, labels[node].text.size());
    body += fmt::format("<text x=\"{}\" y=\"{}\" fill=\"{}\">{}</text>\n", kLeaves + 6, nodes[node].y + 4,
                        nodes[node].colour, escaped_markup(labels[node].text));
  }
  const double highest = tree.merges.empty() ? 0 : tree.merges.back().height;
  for (std::size_t at = 0; at < tree.merges.size(); ++at) {
    const Placed& a = nodes[tree.merges[at].left];
    const Placed& b = nodes[tree.merges[at].right];
    Placed& joint = nodes[tree.leaves + at];
    joint.x = kLeaves - (kLeaves - kLeft) * tree.merges[at].height / std::max(highest, 1e-9);
    joint.y = (a.y + b.y) / 2;
    if (a.colour == b.colour) joint.colour = a.colour;
    body += fmt::format("<path d=\"M{:.1f} {:.1f}H{:.1f}V{:.1f}H{:.1f}\" fill=\"none\" stroke=\"{}\"/>\n", a.x, a.y,
                        joint.x, b.y, b.x, joint.colour);
  }
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" font-family=\"sans-serif\" "
      "font-size=\"12\">\n"
      "<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n<path d=\"M{} 22v5H{}v-5\" fill=\"none\" "
      "stroke=\"#555\"/>\n"
      "<text x=\"{}\" y=\"17\">distance {:.3g}</text>\n<text x=\"{}\" y=\"17\" "
      "text-anchor=\"end\">0</text>\n{}</svg>\n",
      kLeaves + 20 + 7 * static_cast<double>(longest), kTop + kRow * static_cast<double>(rows), kLeft, kLeaves, kLeft,
      highest, kLeaves, body);
}

}  // namespace blindspot::render
