#include "graph/build/database/database_json.hpp"

#include <iterator>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "graph/support/input_error.hpp"

namespace includelens {
namespace {

constexpr int maxJsonDepth = 64;

/// Lets the handler see how far the parser has read, which the parser itself tells only on an error.
struct WatchedCursor {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char** position;

  reference operator*() const { return **position; }
  WatchedCursor& operator++() {
    ++*position;
    return *this;
  }
  bool operator==(const WatchedCursor& other) const { return *position == *other.position; }
};

/// A handler for nlohmann's SAX parser. Depth 1 is the list of entries, 2 an entry, and 3 its arguments.
class EntryHandler {
public:
  EntryHandler(std::string_view text, const std::string& path, const EntryReceiver& receive)
      : position_(text.data()),
        end_(text.data() + text.size()),
        counted_(position_),
        path_(path),
        receive_(receive) {}

  void parse() {
    nlohmann::json::sax_parse(WatchedCursor{&position_}, WatchedCursor{&end_}, this,
                              nlohmann::json::input_format_t::json, /*strict=*/true,
                              /*ignore_comments=*/true);
  }

  bool null() { return depth_ == 2 || unexpectedValue(); }
  bool boolean(bool) { return unexpectedValue(); }
  bool number_integer(std::int64_t) { return unexpectedValue(); }
  bool number_unsigned(std::uint64_t) { return unexpectedValue(); }
  bool number_float(double, const std::string&) { return unexpectedValue(); }
  bool binary(nlohmann::json::binary_t&) { return unexpectedValue(); }

  bool key(std::string& name) {
    if (depth_ == 2) key_ = name;
    return true;
  }

  bool string(std::string& value) {
    std::string* field = depth_ == 2 ? textField() : nullptr;
    if (depth_ == 3 && key_ == "arguments") field = &entry_.arguments.emplace_back();
    if (field == nullptr) return unexpectedValue();
    if (value.find('\0') != std::string::npos) flaw_ = fmt::format("its \"{}\" holds a NUL character", key_);
    *field = value;
    return true;
  }

  bool start_object(std::size_t) {
    if (depth_ == 1) {
      entry_ = {.line = line()};
      flaw_.clear();
    } else {
      unexpectedValue();
    }
    return descend();
  }

  bool end_object() {
    if (--depth_ == 1) {
      key_.clear();
      receive_(std::move(entry_), flaw_);
    }
    return true;
  }

  bool start_array(std::size_t) {
    if (depth_ != 0 && (depth_ != 2 || key_ != "arguments")) unexpectedValue();
    return descend();
  }

  bool end_array() {
    --depth_;
    return true;
  }

  bool parse_error(std::size_t, const std::string&, const std::exception& error) {
    // Joining the fragments of Clang's -MJ leaves a comma before the last bracket.
    if (depth_ == 1 && position_[-1] == ']' && withoutBlanks({position_, end_}).empty() &&
        std::string_view(error.what()).find("unexpected ']'") != std::string_view::npos) {
      return false;
    }
    if (position_ == end_) fail("the JSON ends early; it may be half written, so wait or regenerate it");
    std::string_view cause = error.what();
    cause = cause.substr(0, cause.find("; last read"));
    if (const std::size_t dash = cause.find(" - "); dash != std::string_view::npos)
      cause.remove_prefix(dash + 3);
    fail(fmt::format("this is not valid JSON ({}); regenerate it", cause.substr(0, 200)));
  }

private:
  std::string* textField() {
    if (key_ == "command") return &entry_.command;
    if (key_ == "directory") return &entry_.directory;
    if (key_ == "file") return &entry_.file;
    return key_ == "output" ? &entry_.output : nullptr;
  }

  bool unexpectedValue() {
    if (depth_ == 0) fail("this is not a compile database, which is a JSON array of entries");
    if (depth_ == 1) {
      receive_({.line = line()}, "it is not an object");
    } else if (key_ == "arguments") {
      flaw_ = "its \"arguments\" are not a list of strings";
    } else if (textField() != nullptr) {
      flaw_ = fmt::format("its \"{}\" is not a string", key_);
    }
    return true;
  }

  bool descend() {
    if (++depth_ > maxJsonDepth)
      fail(fmt::format("the JSON nests deeper than the limit of {}", maxJsonDepth));
    return true;
  }

  /// The line of the last character that the parser consumed; it may have read one past a number.
  std::uint32_t line() {
    for (; counted_ + 1 < position_; ++counted_) {
      if (*counted_ == '\n' || (*counted_ == '\r' && counted_[1] != '\n')) ++line_;
    }
    return line_;
  }

  [[noreturn]] void fail(std::string_view cause) {
    throw InputError(fmt::format("{}: line {}: {}", path_, line(), cause));
  }

  const char* position_;
  const char* end_;
  const char* counted_;
  std::uint32_t line_ = 1;
  const std::string& path_;
  const EntryReceiver& receive_;
  int depth_ = 0;
  std::string key_;
  WrittenEntry entry_;
  std::string flaw_;
};

}  // namespace

void readDatabaseJson(std::string_view text, const std::string& path, const EntryReceiver& receive) {
  EntryHandler(text, path, receive).parse();
}

}  // namespace includelens
