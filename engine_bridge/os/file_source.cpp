#include "engine_bridge/os/file_source.hpp"

#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>
#include <system_error>

#include "core/base/error.hpp"

namespace blindspot::os {

formats::ByteSource file_source(const std::string& path) {
  std::shared_ptr<std::FILE> file(stdin, [](std::FILE*) {});
  if (path != "-") {
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored)) throw IoError("cannot read " + path + ": it is a folder");
    std::FILE* opened = std::fopen(path.c_str(), "rb");
    if (opened == nullptr) throw IoError("cannot read " + path + ": " + std::generic_category().message(errno));
    file.reset(opened, [](std::FILE* finished) { std::fclose(finished); });
  }
  return [file](std::span<char> out) {
    const std::size_t count = std::fread(out.data(), 1, out.size(), file.get());
    if (count == 0 && std::ferror(file.get()) != 0) throw IoError(std::generic_category().message(errno));
    return count;
  };
}

}  // namespace blindspot::os
