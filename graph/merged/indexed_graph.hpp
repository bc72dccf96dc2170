// The merged graph, with an index of what its files declare. It is immutable once built.
#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "graph/merged/merged_graph.hpp"
#include "graph/names/declaration_table.hpp"
#include "graph/names/name_index.hpp"
#include "graph/names/visibility.hpp"

namespace includelens {

/// A condition in the file reads the macro.
struct MacroTest {
  NameKey macro = 0;
  NodeId file;
};

/// What a file does to the units that read it, whether or not they name anything in it.
struct FileEffects {
  bool definesObjects = false;
  bool definesSymbols = false;
  bool usesNamespace = false;
  LastingPragmas codePragmas;             ///< They include those of the files that it includes.
  std::span<const Extension> extensions;  ///< These and `macros` are empty unless the file `mayExtend`.
  std::span<const MacroSetting> macros;
};

/// Whether the names of all files take only a moment to index, and little memory to keep.
bool affordsWholeIndex(const Scan& scan);
/// This is the same for the files of the units that read `file`.
bool affordsIndexAround(const Scan& scan, FileId file);

class IndexedGraph : public MergedGraph {
public:
  /// With a focus, only the `filesBearingOn` it are indexed.
  IndexedGraph(const Snapshot& snapshot, const GraphScope& scope, const TaskControl& control);

  /// All that an indexed file reaches is indexed too.
  bool isIndexed(NodeId file) const { return indexed_[file].names != nullptr; }
  /// These two take an indexed file.
  const FileNames& namesOf(NodeId file) const { return *indexed_[file].names; }
  VisibleFile visibleFile(NodeId file) const {
    const IndexedFile& indexed = indexed_[file];
    return {*indexed.path, *indexed.names, indexed.isOwn, indexed.isStandard};
  }
  /// It is empty but for indexed own files and a few of their includers.
  const Layout& layoutOf(NodeId file) const { return indexed_[file].layout; }
  /// Returns null if the line has no include, or the file no layout.
  const PlacedInclude* includeAt(NodeLine at) const { return layoutOf(at.file).includeAt(at.line); }
  const FileEffects& effectsOf(NodeId file) const { return indexed_[file].effects; }

  /// Whether another file may include it: a guarded header of the project, a standard header, or a library's
  /// that the project includes unconditionally or that `isOffered`.
  bool isIncludable(NodeId file) const { return indexed_[file].includable; }
  /// Whether it is among `findOfferedHeaders`.
  bool isOffered(NodeId file) const { return indexed_[file].offered; }
  /// The smallest is first.
  const std::vector<NodeId>& includableHeaders() const { return includable_; }
  /// Each toolchain has its own, and `#include_next` can make it several.
  std::span<const NodeId> standardHeadersNamed(std::string_view name) const;

  const DeclarationTable& declarations() const { return declarations_; }
  /// Members are left out, except for nested classes that have bases.
  std::span<const DeclarationTable::Entry> declarationsNamed(NameKey name) const {
    return declarations_.find(name).others;
  }
  const std::vector<std::string>& scopeOf(const Declaration& declaration) const {
    return namesOf(declaration.file).scopeOf(declaration);
  }
  std::span<const MacroTest> testsOf(std::string_view macro) const {
    return std::ranges::equal_range(tests_, keyOf(macro), {}, &MacroTest::macro);
  }

private:
  struct IndexedFile {
    std::shared_ptr<const FileNames> names;
    // The guard asks for these three so often that it pays to have them together.
    const std::string* path = nullptr;
    bool isOwn = false;
    bool isStandard = false;
    Layout layout;
    FileEffects effects;
    bool includable = false;
    bool offered = false;
  };

  void indexFile(const NameIndex& index, NodeId id, NameIndex::Retention retention);
  void inheritPragmas();
  void findIncludable(const TaskControl& control);
  bool isPlainInclude(NodeLine at, bool ofOwnFile);

  std::vector<IndexedFile> indexed_;
  std::map<std::string_view, std::vector<NodeId>> standardHeaders_;
  DeclarationTable declarations_;
  std::vector<MacroTest> tests_;  ///< They are sorted by macro.
  std::vector<NodeId> includable_;
};

}  // namespace includelens
