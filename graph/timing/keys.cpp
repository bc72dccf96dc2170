#include "graph/timing/keys.hpp"

#include "graph/support/text_key.hpp"

namespace includelens::timing {

std::string contentKeyOf(const FileSystem& disk, const std::string& path) {
  std::string bytes;
  try {
    disk.readFileInto(path, 1 << 30, bytes);
  } catch (const InputError&) {
    return {};
  }
  return keyOfText(bytes);
}

std::string FlagKeys::of(UnitIndex unit) {
  const PreprocessorSetup setup = scan_.setups().setupFor(scan_.database().entries[unit]);
  std::string& ofToolchain = ofToolchains_[setup.toolchain];
  if (ofToolchain.empty()) ofToolchain = keyOfText(setup.toolchain->predefinedMacros());
  std::string text = ofToolchain;
  for (const std::string& directive : setup.macroDirectives) (text += '\n') += directive;
  return keyOfText(text);
}

}  // namespace includelens::timing
