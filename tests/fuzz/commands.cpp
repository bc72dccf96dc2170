// Reads the input as a compile database and as one command, as far as that goes without running a compiler.
#include <cstdlib>
#include <set>

#include "graph/build/compilers/flag_effects.hpp"
#include "graph/build/compilers/header_maps.hpp"
#include "graph/build/compilers/search_path.hpp"
#include "graph/build/compilers/vetted_command.hpp"
#include "graph/build/database/load_database.hpp"
#include "graph/support/input_error.hpp"
#include "graph/support/words.hpp"

namespace {

using namespace includelens;

/// Nothing that reaches a compiler may be a response file or a flag that we refuse.
void requireHarmless(const std::vector<std::string>& arguments) {
  for (const std::string& argument : arguments) {
    if (argument.starts_with('@') || argument.starts_with("-fplugin") || argument.starts_with("-B"))
      std::abort();
  }
}

void interpret(const CompileEntry& entry) {
  const std::vector<Flag> flags = parseFlags(entry);
  for (const CompilerFamily family : {CompilerFamily::gcc, CompilerFamily::clang, CompilerFamily::msvc}) {
    const ToolchainFacts facts{.dialect = {.family = family}, .folders = {"/absent/include"}};
    FolderIdentities identities;
    PreprocessorSetup setup;
    buildSearchPath({flags, entry.directory, languageOf(entry, flags), entry.environment, facts}, identities,
                    setup);
    if (setup.firstAngled > setup.searchPath.size()) std::abort();
    forcedIncludesOf(flags, entry.directory, facts);
  }
  macroDirectivesOf(flags);
  unfollowedFlags(flags, entry.directory);
  for (const ForwardedFlag& flag : forwardedFlags(flags, entry.directory)) requireHarmless(flag);
  requireHarmless(vetArguments(entry, flags, "/absent/cc", {}, {}).request.arguments);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  for (const Quoting quoting : {Quoting::shell, Quoting::responseFile, Quoting::windows}) {
    interpret({.file = "/absent/a.c", .directory = "/absent", .arguments = splitWords(text, quoting).words});
  }
  try {
    if (text.starts_with("pamh")) parseHeaderMap(text);
    const PathMapping mappings[] = {{"/from", "/absent/to"}, {"C:\\from", "/absent"}};
    std::set<std::string> ids;
    for (const CompileEntry& entry :
         parseDatabase(realFileSystem(), text, "/absent/db.json", "/absent", mappings).entries) {
      if (!ids.insert(entry.id).second) std::abort();
      interpret(entry);
    }
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
