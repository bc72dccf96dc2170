// The builds that users make but have not loaded, scanned with and without the edits.
#pragma once

#include <deque>
#include <map>
#include <memory>

#include "graph/merged/indexed_graph.hpp"
#include "graph/proof/sample.hpp"
#include "graph/proof/subject.hpp"

namespace includelens {

class Variants {
public:
  /// The graph must outlive it.
  Variants(const IndexedGraph& graph, const TaskControl& control);

  /// These are compiled only if they are at risk, and then perhaps only a sample.
  const std::vector<Subject>& subjects() const { return subjects_; }
  /// Returns the header alone under a second compiler, if the unit whose command it has was given one.
  std::optional<Subject> underSecondCompiler(const Subject& header) const;
  bool lacksSecondCompiler() const { return lacksSecondCompiler_; }

  /// `texts` are those of all the edited files.
  void followEdits(const ReplacedTexts& texts);
  const Scan& uneditedScan() const { return *unedited_; }
  const Scan& editedScan() const { return *edited_; }

  // These take one of `subjects`.
  bool readsWhenEdited(const Subject& subject, NodeId file) const;
  /// Whether the variant reads no text that could differ from what the loaded build reads.
  bool isSameAsLoaded(const Subject& subject);
  /// This is false if, for one, an include cannot be found.
  bool mayCompile(const Subject& subject) const;
  /// Its changes are the edited files that it reads, and the files that it loses.
  SampleCandidate asCandidate(const Subject& subject, std::span<const NodeId> editedFiles) const;
  std::vector<std::string> unbuiltFilesReadBy(const Subject& subject) const;

private:
  void add(Subject subject, Variant::Kind kind, std::string name, CompileEntry entry);
  void addVariantsOfUnits(const std::vector<UnitIndex>& units);
  void addUnbuiltFiles(const std::vector<UnitIndex>& lenders);
  bool mentionsNdebug(const Scan& scan, UnitIndex unit);

  const IndexedGraph& graph_;
  TaskControl control_;
  std::deque<Variant> variants_;
  std::vector<Subject> subjects_;
  std::map<UnitIndex, const Variant*> secondCompilers_;
  bool lacksSecondCompiler_ = false;
  std::shared_ptr<const Scan> unedited_;
  std::shared_ptr<const Scan> edited_;
  ReplacedTexts followed_;
  std::map<FileId, bool> mentionsNdebug_;
};

/// Returns the code bytes that the unit reads.
std::int64_t codeBytesOf(const Scan& scan, UnitIndex unit);

}  // namespace includelens
