// Turns a database entry, as its generator wrote it, into a compiler and its arguments.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "graph/model/database.hpp"
#include "graph/model/file_system.hpp"
#include "graph/support/words.hpp"

namespace includelens {

struct WrittenEntry {
  std::uint32_t line = 0;
  std::string directory;
  std::string file;
  std::string output;
  std::string command;
  std::vector<std::string> arguments;  ///< These take precedence over `command`.
  bool prefersClang = false;
};

class EntryBuilder {
public:
  /// A relative directory starts at `databaseFolder`.
  EntryBuilder(const FileSystem& disk, std::string databaseFolder, std::span<const PathMapping> mappings);

  /// Leaves the id empty. Throws InputError if nothing can be made of the entry.
  CompileEntry build(WrittenEntry written);
  /// Every response or configuration file that was named, whether or not it could be read.
  std::vector<std::string> responseFiles() const;

private:
  enum class FileSyntax : std::uint8_t { response, clangConfig };
  struct ResponseFile {
    std::vector<std::string> words;
    std::string failure;
  };
  std::string absolute(const std::string& folder, std::string path) const;
  void addArguments(std::vector<std::string> words, FileSyntax syntax, int depth, CompileEntry& entry);
  void addArgumentsInFile(std::string_view name, FileSyntax syntax, int depth, CompileEntry& entry);
  void expandConfigFiles(CompileEntry& entry);
  const ResponseFile& responseFile(const std::string& path, FileSyntax syntax);

  const FileSystem& disk_;
  std::string databaseFolder_;
  std::span<const PathMapping> mappings_;
  std::map<std::string, ResponseFile> responseFiles_;
  Quoting responseQuoting_ = Quoting::responseFile;  ///< Of the entry that is being built.
  std::uint64_t expandedInEntry_ = 0;
  std::uint64_t expandedInAll_ = 0;
};

}  // namespace includelens
