#include "graph/timing/time_trace.hpp"

#include <algorithm>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include "graph/support/input_error.hpp"

namespace includelens::timing {
namespace {

struct TraceSpan {
  double start = 0;
  double end = 0;
  std::string detail;

  double length() const { return end - start; }
  bool contains(double moment) const { return start <= moment && moment < end; }
};

/// Puts each span before those within it.
void sortOutermostFirst(std::vector<TraceSpan>& spans) {
  std::ranges::stable_sort(spans, {}, [](const TraceSpan& span) { return std::pair(span.start, -span.end); });
}

/// `std::vector<a::B>` for `std::vector<a::B>::emplace_back<c::D>`.
std::string_view scopeOfFunction(std::string_view name) {
  name = name.substr(0, name.rfind("::operator") == name.npos ? name.npos : name.rfind("::operator") + 2);
  std::size_t end = 0;
  int depth = 0;
  for (std::size_t at = 0; at < name.size(); ++at) {
    depth += name[at] == '<' ? 1 : name[at] == '>' ? -1 : 0;
    if (depth == 0 && name.substr(at).starts_with("::")) end = at;
  }
  return name.substr(0, end);
}

class TimeTrace {
public:
  explicit TimeTrace(const nlohmann::json& events) {
    for (const nlohmann::json& event : events) add(event);
    sortOutermostFirst(files_);
    sortOutermostFirst(functions_);
  }

  TimeByPath timeByPath() const {
    if (frontEnd_ == 0) throw InputError("it has no front-end time");
    TimeByPath times{{"", frontEnd_}};
    const auto move = [&](double time, const std::string& from, const std::string& to) {
      times[from] -= time;
      times[to] += time;
    };
    std::vector<const TraceSpan*> open;
    for (const TraceSpan& file : files_) {
      while (!open.empty() && open.back()->end < file.end) open.pop_back();
      move(file.length(), open.empty() ? "" : open.back()->detail, file.detail);
      open.push_back(&file);
    }
    for (const auto& [moment, time] : pendingTimeByCause()) move(time, "", fileAt(moment));
    for (auto& [path, time] : times) time = std::max(time, 0.0);
    return times;
  }

private:
  void add(const nlohmann::json& event) {
    const auto& name = event.at("name").get_ref<const std::string&>();
    const auto& phase = event.at("ph").get_ref<const std::string&>();
    const auto span = [&] {
      const double start = event.at("ts");
      return TraceSpan{start, start + event.value("dur", 0.0),
                       event.contains("args") ? event.at("args").value("detail", "") : ""};
    };
    if (name == "Source" && phase == "e") {
      // From Clang 19 on, a file has a beginning and directly after it an end.
      if (!files_.empty()) files_.back().end = event.at("ts");
    } else if (name == "Source") {
      files_.push_back(span());
    } else if (name == "Frontend") {
      frontEnd_ += span().length();
    } else if (name == "InstantiateFunction") {
      functions_.push_back(span());
    } else if (name == "InstantiateClass" || name == "DeferInstantiation") {
      TraceSpan first = span();
      (name == "InstantiateClass" ? classMoments_ : requestMoments_).try_emplace(first.detail, first.start);
    } else if (name == "PerformPendingInstantiations") {
      if (const TraceSpan phaseSpan = span(); phaseSpan.end > pending_.end) pending_ = phaseSpan;
    }
  }

  /// The innermost file that was being read.
  std::string fileAt(double moment) const {
    auto after = std::ranges::upper_bound(files_, moment, {}, &TraceSpan::start);
    while (after != files_.begin()) {
      if ((--after)->contains(moment)) return after->detail;
    }
    return {};
  }

  /// When the function was asked for, if the trace says so. Otherwise its class's instantiation is the best
  /// sign, since that mostly comes just before.
  std::optional<double> requestOf(const std::string& function) const {
    if (const auto known = requestMoments_.find(function); known != requestMoments_.end())
      return known->second;
    const auto ofClass = classMoments_.find(std::string(scopeOfFunction(function)));
    if (ofClass == classMoments_.end() || pending_.contains(ofClass->second)) return std::nullopt;
    return ofClass->second;
  }

  // Function templates are instantiated after the last line, in the order in which they were asked for. So
  // none was asked for before an earlier one, and one that gives no sign goes with the next that does.
  std::map<double, double> pendingTimeByCause() const {
    std::map<double, double> times;
    double moment = 0;
    double unplaced = 0;
    double lastEnd = 0;
    for (const TraceSpan& function : functions_) {
      if (!pending_.contains(function.start) || function.start < lastEnd) continue;
      lastEnd = function.end;
      unplaced += function.length();
      if (const std::optional<double> request = requestOf(function.detail)) {
        moment = std::max(moment, *request);
        times[moment] += std::exchange(unplaced, 0);
      }
    }
    return times;
  }

  double frontEnd_ = 0;
  TraceSpan pending_;
  std::vector<TraceSpan> files_;
  std::vector<TraceSpan> functions_;
  std::unordered_map<std::string, double> classMoments_;
  std::unordered_map<std::string, double> requestMoments_;
};

}  // namespace

TimeByPath readTimeTrace(std::string_view text) {
  try {
    return TimeTrace(nlohmann::json::parse(text).at("traceEvents")).timeByPath();
  } catch (const nlohmann::json::exception&) {
    throw InputError("it is not a time trace");
  }
}

}  // namespace includelens::timing
