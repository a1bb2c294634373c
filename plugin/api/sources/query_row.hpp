#pragma once

#include <utility>

#include "core/analysis/move_query.hpp"
#include "core/base/expected.hpp"
#include "core/formats/csv.hpp"
#include "core/formats/label_row.hpp"
#include "plugin/api/sources/origin.hpp"

namespace blindspot::api {

struct QueryRow {
  Origin origin;
  analysis::MoveQuery query;
};

/// For a RowInput with kQueryColumns.
inline Expected<QueryRow> parse_query_row(const formats::CsvReader::Row& row, const Origin& origin) {
  auto query = formats::parse_query(row);
  if (!query) return query.failure();
  return QueryRow{origin, std::move(*query)};
}

}  // namespace blindspot::api
