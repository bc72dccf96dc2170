#include "tests/support/invented_toolchain.hpp"

#include "graph/build/compilers/flag_effects.hpp"
#include "graph/support/paths.hpp"

namespace includelens::test {
namespace {

class InventedToolchain : public Toolchain {
public:
  explicit InventedToolchain(const Dialect& dialect) : dialect_(dialect) {}

  const Dialect& dialect() const override { return dialect_; }
  const std::string& predefinedMacros() const override { return macros_; }
  const std::vector<std::string>& operators() const override { return operators_; }
  std::optional<std::int64_t> answer(const std::string& query) const override { return query.size() % 2; }
  bool ask(std::span<const std::string>) const override { return true; }

private:
  Dialect dialect_;
  std::string macros_ = "#define __STDC__ 1\n";
  std::vector<std::string> operators_{"__has_include", "__has_include_next", "__has_builtin"};
};

class InventedSetups : public SetupProvider {
public:
  explicit InventedSetups(const Dialect& dialect)
      : toolchain_(std::make_shared<InventedToolchain>(dialect)) {}

  PreprocessorSetup setupFor(const CompileEntry& entry) const override {
    PreprocessorSetup setup{.toolchain = toolchain_};
    for (const std::string& argument : entry.arguments) {
      if (argument.starts_with('#')) {
        setup.macroDirectives.push_back(argument);
      } else {
        setup.searchPath.push_back({joinPath(entry.directory, argument)});
      }
    }
    return setup;
  }

private:
  std::shared_ptr<const Toolchain> toolchain_;
};

class InventedCompiler : public SetupProvider {
public:
  PreprocessorSetup setupFor(const CompileEntry& entry) const override {
    const std::vector<Flag> flags = parseFlags(entry);
    PreprocessorSetup setup{.toolchain = toolchain_, .macroDirectives = macroDirectivesOf(flags)};
    for (const Flag& flag : flags) {
      const bool isSystem = flag.meaning == FlagMeaning::systemFolder;
      if (isSystem || flag.meaning == FlagMeaning::angledFolder)
        setup.searchPath.push_back({joinPath(entry.directory, flag.value), isSystem});
      if (flag.meaning == FlagMeaning::include) setup.forcedIncludes.push_back({std::string(flag.value)});
      if (flag.name == "-fmodules") setup.toolchain = withModules_;
    }
    setup.searchPath.push_back({"/system", true});
    return setup;
  }

private:
  std::shared_ptr<const Toolchain> toolchain_ = std::make_shared<InventedToolchain>(Dialect());
  std::shared_ptr<const Toolchain> withModules_ =
      std::make_shared<InventedToolchain>(Dialect{.modules = true});
};

}  // namespace

std::shared_ptr<const SetupProvider> inventedCompiler() { return std::make_shared<InventedCompiler>(); }

std::shared_ptr<const SetupProvider> inventedSetups(const Dialect& dialect) {
  return std::make_shared<InventedSetups>(dialect);
}

std::shared_ptr<Database> inventedDatabase(const std::string& root, const std::vector<std::string>& sources,
                                           const std::vector<std::string>& arguments) {
  auto database = std::make_shared<Database>();
  for (const std::string& source : sources) {
    database->entries.push_back(
        {.id = source, .file = joinPath(root, source), .directory = root, .arguments = arguments});
  }
  return database;
}

}  // namespace includelens::test
