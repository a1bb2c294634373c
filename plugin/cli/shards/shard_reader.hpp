#pragma once

#include <cstddef>
#include <fstream>
#include <string>

namespace blindspot::cli {

/// One shard's result, read piece by piece and checked against its index. Every fault throws IoError.
class ShardReader {
 public:
  explicit ShardReader(std::string file);

  /// False at the end.
  bool advance();

  std::string path;
  std::size_t number = 0;
  std::size_t count = 0;
  std::string batch;
  std::size_t refusals = 0;
  // The current piece.
  std::size_t index = 0;
  std::string key;
  std::string text;

 private:
  void require(bool holds) const;

  std::ifstream result_;
  std::ifstream index_;
  std::size_t unread_ = 0;
};

}  // namespace blindspot::cli
