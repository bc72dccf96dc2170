// The rule for every edit that an editor makes for us: saving it may change no byte outside its lines.
//
// An editor saves the whole of the text that it decoded, so what it lost in reading a file is lost on disk.
// Comparing its text with the disk shows that, whichever editor it is and however it is set up.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "graph/moves/file_moves.hpp"
#include "server/features/editor.hpp"

namespace includelens {

/// Files as the editor has decoded them, by real path.
using EditorTexts = std::map<std::string, std::string>;

struct WantedText {
  std::string path;
  bool load = false;  ///< If it is false, the text matters only if the editor has the file loaded already.
};

/// Asks the editor for its texts. The result lacks those that it did not give.
using ReadInEditor = std::function<EditorTexts(const std::vector<WantedText>& wanted)>;

struct Harm {
  std::string path;
  std::string reason;  ///< It is a clause that names the file.
};

/// Returns the files that the editor must not be asked to edit. It waits for `read`, so call it on a worker.
std::vector<Harm> findHarm(const Editor& editor, std::span<const RewrittenFile> files,
                           const ReadInEditor& read);

/// Says why nothing was changed, and that the command line's `command` gives a patch instead.
std::string refusalText(const Harm& harm, std::string_view command);

}  // namespace includelens
