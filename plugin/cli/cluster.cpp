#include <fmt/core.h>

#include "core/clustering/families.hpp"
#include "core/error.hpp"
#include "core/formats/csv.hpp"
#include "core/text.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/game_input.hpp"
#include "plugin/cli/output.hpp"
#include "plugin/cli/scoreboard.hpp"
#include "plugin/report/dendrogram_svg.hpp"

namespace blindspot {
namespace {

struct ClusterOptions {
  std::vector<std::string> files;
  std::string output;
  GameSelection selection;
  FamilyOptions families;
  std::size_t plies = FamilyOptions::kUsualPlies;
  std::string method = "kmeans";
  std::string distance = "opening";
  std::string dendrogram;
  std::string truth_tag = "Opening";
  SettingSources sources;

  std::vector<Flag> shared_flags() {
    Command all;
    all.add(files_argument("games", "PGN files", files))
        .add(output_flag(output))
        .add(number_flag("--clusters", "How many (default: chosen from the games)", 1, 1000, families.count))
        .add(seed_flag(families.seed))
        .add(selection.flags())
        .add(setting_flags("engine.jobs", sources));
    return all.flags;
  }
};

struct Openings {
  std::vector<History> games;
  std::vector<std::size_t> indices;
  std::vector<std::string> titles;
  std::vector<std::string> truths;
  std::vector<std::optional<double>> points;  // the player's
};

Openings read_openings(const ClusterOptions& options, std::size_t plies, Console& console) {
  Openings all;
  GameInput input(options.files, console, options.selection);
  input.accept_any_length();
  console.begin_progress("positions", input.count_positions());
  while (const auto record = input.next()) {
    const Game& game = record->game;
    const History history = game.history();
    all.games.push_back(history.first(std::min(history.plies(), plies)));
    all.indices.push_back(record->origin.index);
    all.titles.push_back(
        fmt::format("game {}{}", record->origin.index,
                    game.tag("White").empty() ? "" : fmt::format(", {} - {}", game.tag("White"), game.tag("Black"))));
    all.truths.emplace_back(game.tag(options.truth_tag));
    all.points.push_back(
        options.selection.players.empty()
            ? std::nullopt
            : points_of(game, options.selection.sides(game)[Color::White] ? Color::White : Color::Black));
    console.advance(static_cast<double>(history.plies() + 1));
    if (options.method == "complete" && all.games.size() > kMostForLinkage)
      throw Error(fmt::format("complete linkage takes at most {} games; use --method kmeans", kMostForLinkage));
  }
  console.end_progress();
  if (all.games.empty()) throw Error("there are no games to cluster");
  return all;
}

std::string summary(const Families& families, const Openings& all) {
  std::string text;
  for (std::size_t number = 0; number < families.list.size(); ++number) {
    const Family& family = families.list[number];
    double points = 0;
    int finished = 0;
    for (const std::size_t game : family.games) {
      points += all.points[game].value_or(0);
      finished += all.points[game] ? 1 : 0;
    }
    text += fmt::format(
        "{:>3}  {}\n     games: {}{}; most typical: {}\n", number + 1, family.name, family.games.size(),
        finished == 0 ? "" : fmt::format("; score: {} of {} ({:.0f}%)", points, finished, 100 * points / finished),
        printable(all.titles[family.typical_game]));
  }
  return text;
}

std::string drawing(const Families& families, const Openings& all) {
  constexpr std::size_t kMostGamesDrawn = 500;
  const bool of_games = families.game_tree && all.games.size() <= kMostGamesDrawn;
  std::vector<LeafLabel> labels;
  for (std::size_t leaf = 0; leaf < (of_games ? all.games.size() : families.list.size()); ++leaf) {
    const std::size_t number = of_games ? families.of_game[leaf] : leaf;
    const Family& family = families.list[number];
    labels.push_back({fmt::format("{}: {} ({})", number + 1, family.name,
                                  of_games ? all.titles[leaf] : fmt::format("games: {}", family.games.size())),
                      number});
  }
  return dendrogram_svg(of_games ? *families.game_tree : families.family_tree, labels);
}

void cluster(const ClusterOptions& options, Console& console) {
  FamilyOptions wanted = options.families;
  wanted.threads = load_settings(options.sources).pool.jobs;
  wanted.complete_linkage = options.method == "complete";
  wanted.distance = static_cast<GameDistance>(place_among(kGameDistanceNames, options.distance));
  Output output(options.output, options.files);
  std::optional<Output> picture;
  if (!options.dendrogram.empty()) picture.emplace(options.dendrogram, options.files).must_differ_from(output);
  const Openings all = read_openings(options, options.plies, console);
  const Families families(all.games, wanted);
  if (wanted.count > families.list.size())
    console.note(fmt::format("these games are too alike for so many clusters; there are {}", families.list.size()));
  output.write("index,cluster,name\n");
  for (std::size_t game = 0; game < all.games.size(); ++game) {
    const std::size_t number = families.of_game[game];
    output.write(csv_line(
        std::vector{std::to_string(all.indices[game]), std::to_string(number + 1), families.list[number].name}));
  }
  output.commit();
  console.show(summary(families, all));
  if (!picture) return;
  picture->write(drawing(families, all));
  picture->commit();
}

void evaluate(const ClusterOptions& options, Console& console) {
  constexpr std::array<std::size_t, 4> kPlies{20, 30, 40, 60};
  Output output(options.output, options.files);
  const Openings all = read_openings(options, kPlies.back(), console);
  const std::set<std::string> truths(all.truths.begin(), all.truths.end());
  if (truths.contains("")) throw Error("every game needs the tag " + in_quotes(options.truth_tag));
  FamilyOptions wanted = options.families;
  wanted.threads = load_settings(options.sources).pool.jobs;
  wanted.count = wanted.count.value_or(truths.size());
  output.write(fmt::format("Purity of {} clusters of {} games, in percent\n", *wanted.count, all.games.size()));
  output.write(table_line("", {"20 plies", "30 plies", "40 plies", "60 plies"}));
  for (const bool linkage : {false, true}) {
    for (std::size_t kind = 0; kind < kGameDistanceNames.size() && (!linkage || all.games.size() <= kMostForLinkage);
         ++kind) {
      wanted.complete_linkage = linkage;
      wanted.distance = static_cast<GameDistance>(kind);
      std::vector<std::string> cells;
      for (const std::size_t plies : kPlies) {
        std::vector<History> cut;
        for (const History& game : all.games) cut.push_back(game.first(std::min(game.plies(), plies)));
        cells.push_back(fmt::format("{:.1f}", 100 * purity(Families(cut, wanted).of_game, all.truths)));
      }
      output.write(table_line(fmt::format("{}, {}", linkage ? "complete" : "kmeans", kGameDistanceNames[kind]), cells));
    }
  }
  output.write(
      table_line("one cluster", {fmt::format("{:.1f}", 100 * purity(Clustering(all.games.size()), all.truths))}));
  output.commit();
}

}  // namespace

Command cluster_command() {
  const auto options = std::make_shared<ClusterOptions>();
  Command command{"cluster", "Group games by their openings; no engine runs", options->shared_flags()};
  command.add(number_flag("--plies", "How much of each game counts (40)", 1, 1000, options->plies))
      .add(choice_flag("--method", {"kmeans", "complete"},
                       "k-means (the default), or complete linkage for up to 10,000 games", options->method))
      .add(choice_flag("--distance", kGameDistanceNames,
                       "Ours (the default), Wijayanto's on boards, its counts of pieces by square, or move lists",
                       options->distance))
      .add(text_flag("--dendrogram", "FILE", "Also draw the tree, as SVG", options->dendrogram));
  command.run = [options](Console& console) { cluster(*options, console); };
  return command;
}

Command evaluate_cluster_command() {
  const auto options = std::make_shared<ClusterOptions>();
  Command command{"cluster", "The purity of every method and distance, against a tag", options->shared_flags()};
  command.add(text_flag("--tag", "NAME", "The tag that holds the truth (Opening)", options->truth_tag));
  command.run = [options](Console& console) { evaluate(*options, console); };
  return command;
}

}  // namespace blindspot
