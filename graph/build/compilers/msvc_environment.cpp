#include "graph/build/compilers/msvc_environment.hpp"

#include <algorithm>

#include "graph/build/flags/flags.hpp"
#include "graph/support/platform/process.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

void addAfterFlags(const std::vector<std::string>& added, CompileEntry& entry) {
  entry.arguments.insert(std::ranges::find_if(entry.arguments, endsMsvcFlags), added.begin(), added.end());
}

/// `set` cannot hold an equals sign, so the first `#` of a word stands for one.
std::vector<std::string> flagsIn(const std::string& value) {
  std::vector<std::string> words = splitWords(value, Quoting::windows).words;
  words.erase(std::ranges::find_if(words, endsMsvcFlags), words.end());
  for (std::string& word : words) {
    if (const std::size_t at = word.find('#'); at != word.npos) word[at] = '=';
  }
  return words;
}

void addFoldersIn(const std::string& list, std::vector<std::string>& arguments) {
  for (const std::string_view folder : fieldsOf(list, ";")) {
    std::ranges::replace(arguments.emplace_back("/imsvc").append(folder), '\\', '/');
  }
}

}  // namespace

std::string variableOf(const CompileEntry& entry, const std::string& name) {
  std::string value = platform::environmentVariable(name.c_str()).value_or("");
  for (const std::string& assignment : entry.environment) {
    if (assignment.starts_with(name + '=')) value = assignment.substr(name.size() + 1);
  }
  return value;
}

CompileEntry withMsvcEnvironment(CompileEntry entry) {
  const std::vector<std::string> first = flagsIn(variableOf(entry, "CL"));
  entry.arguments.insert(entry.arguments.begin() + 1, first.begin(), first.end());
  addAfterFlags(flagsIn(variableOf(entry, "_CL_")), entry);

  std::vector<std::string> added;
  bool readsInclude = true;
  for (const Flag& flag : parseFlags(entry)) {
    if (flag.meaning == FlagMeaning::folderVariable)
      addFoldersIn(variableOf(entry, std::string(flag.value)), added);
    if (flag.isMsvcStyle && isAmong(flag.name, "/X -X /winsysroot -winsysroot /vctoolsdir -vctoolsdir"))
      readsInclude = false;
  }
  if (readsInclude) {
    const std::size_t earlier = added.size();
    for (const char* name : {"INCLUDE", "EXTERNAL_INCLUDE"}) addFoldersIn(variableOf(entry, name), added);
    // With these, the compiler does not look for an installation.
    if (added.size() != earlier) added.emplace_back("/X");
  }
  addAfterFlags(added, entry);
  std::erase_if(entry.environment, [](std::string_view assignment) {
    return isAmong(assignment.substr(0, assignment.find('=')), msvcVariables);
  });
  return entry;
}

}  // namespace includelens
