#include "core/learn/predictor.hpp"

#include <cmath>
#include <cstddef>
#include <cstdint>

#include "core/learn/probability.hpp"

namespace blindspot::learn {

Predictor::Predictor(ModelReader& reader) : kind_(reader.get<ClassifierKind>()), scaling_(reader.get<PlattScaling>()) {
  columns_ = reader.get_texts();
  for (auto left = reader.get<std::uint32_t>(); left > 0; --left)
    members_.push_back(load_classifier(kind_, reader, columns_.size()));
  ModelReader::require(!members_.empty() && std::isfinite(scaling_(1)));
}

void Predictor::save(ModelWriter& writer) const {
  writer.put(kind_);
  writer.put(scaling_);
  writer.put_texts(columns_);
  writer.put(static_cast<std::uint32_t>(members_.size()));
  for (const auto& member : members_) member->save(writer);
}

double Predictor::score(ClassifierKind kind, const Classifier& member, std::span<const float> row) {
  // Naive Bayes gives log-odds in the millions, which no straight line could calibrate.
  return kind == ClassifierKind::Bayes ? std::asinh(member.log_odds(row)) : member.log_odds(row);
}

double Predictor::chance(const Features& features) const {
  const auto row = features.pick(columns_);
  double sum = 0;
  for (const auto& member : members_) sum += score(kind_, *member, row);
  const double log_odds = scaling_(sum / static_cast<double>(members_.size()));
  ModelReader::require(!std::isnan(log_odds));  // a file's numbers can each be finite, and yet overflow together
  return sigmoid(log_odds);
}

std::vector<double> never_rising(std::span<const double> values) {
  struct Pool {
    double mean;
    double count;
  };
  std::vector<Pool> pools;
  for (const double value : values) {
    Pool pool{value, 1};
    for (; !pools.empty() && pools.back().mean < pool.mean; pools.pop_back()) {
      const Pool before = pools.back();
      pool = {(before.mean * before.count + pool.mean * pool.count) / (before.count + pool.count),
              before.count + pool.count};
    }
    pools.push_back(pool);
  }
  std::vector<double> fitted;
  for (const Pool pool : pools) fitted.insert(fitted.end(), static_cast<std::size_t>(pool.count), pool.mean);
  return fitted;
}

}  // namespace blindspot::learn
