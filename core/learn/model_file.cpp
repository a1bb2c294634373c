#include "core/learn/model_file.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <cstddef>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace blindspot::learn {
namespace {

constexpr std::string_view kSignature = "Blindspot model\n";
constexpr Fingerprint kNoBasis = 0;

std::uint32_t checksum(std::string_view bytes) {
  return static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

}  // namespace

std::string fitted_on(Fingerprint basis, std::string_view file) {
  const ModelReader reader(file);
  ModelWriter writer(reader.kind(), basis);
  writer.bytes_.append(reader.rest_);
  return writer.finish();
}

ModelWriter::ModelWriter(std::string_view kind, std::optional<Fingerprint> basis) : bytes_(kSignature) {
  put(kModelFormatVersion);
  put_text(kind);
  put(basis.value_or(kNoBasis));
}

void ModelWriter::put_texts(std::span<const std::string> texts) {
  put(static_cast<std::uint32_t>(texts.size()));
  for (const std::string& text : texts) put_text(text);
}

std::string ModelWriter::finish() const {
  ModelWriter sealed = *this;
  sealed.put(checksum(bytes_));
  return std::move(sealed.bytes_);
}

ModelReader::ModelReader(std::string_view file) {
  if (!file.starts_with(kSignature)) throw ModelError("it is not a Blindspot model");
  rest_ = file.substr(kSignature.size());
  const auto version = get<std::uint32_t>();
  if (version > kModelFormatVersion) {
    throw ModelError(fmt::format("its format version is {}; it needs a newer Blindspot", version));
  }
  require(rest_.size() >= sizeof(std::uint32_t));
  const std::string_view content = rest_.substr(0, rest_.size() - sizeof(std::uint32_t));
  rest_.remove_prefix(content.size());
  fingerprint_ = get<Fingerprint>();
  require(fingerprint_ == checksum(file.substr(0, file.size() - sizeof(std::uint32_t))));
  rest_ = content;
  kind_ = get_text();
  if (const Fingerprint basis = version == 1 ? kNoBasis : get<Fingerprint>(); basis != kNoBasis) basis_ = basis;
}

ModelReader::ModelReader(std::string_view file, std::string_view expected_kind) : ModelReader(file) {
  if (kind_ != expected_kind) {
    throw ModelError(fmt::format("it is a model of kind {}, not {}", in_quotes(kind_), in_quotes(expected_kind)));
  }
}

std::vector<std::string> ModelReader::get_texts() {
  std::vector<std::string> texts;
  for (auto left = get<std::uint32_t>(); left > 0; --left) texts.push_back(get_text());
  return texts;
}

void ModelReader::require(bool consistent) {
  if (!consistent) throw ModelError("the model is damaged or cut short");
}

std::string_view ModelReader::take(std::uint64_t count, std::size_t size) {
  require(count <= rest_.size() / size);
  const std::string_view bytes = rest_.substr(0, count * size);
  rest_.remove_prefix(bytes.size());
  return bytes;
}

}  // namespace blindspot::learn
