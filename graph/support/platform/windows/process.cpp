// Each child runs in a job of its own, so that all which it starts can be killed, and dies with us.
#include "graph/support/platform/process.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <future>
#include <span>

#include "graph/support/platform/host.hpp"
#include "graph/support/platform/process_limits.hpp"
#include "graph/support/platform/temporary_folder.hpp"
#include "graph/support/platform/termination.hpp"
#include "graph/support/platform/windows/win32.hpp"

namespace includelens::platform {
namespace {

std::wstring withBackslashes(const std::string& path) {
  std::wstring wide = toWide(path);
  std::ranges::replace(wide, L'/', L'\\');
  return wide;
}

/// Windows wants the variables sorted, whatever their case.
std::wstring environmentBlockOf(std::vector<std::string> assignments) {
  std::ranges::stable_sort(assignments, {}, inLowerCase);
  std::wstring block;
  for (const std::string& assignment : assignments) block += toWide(assignment) + L'\0';
  return block + L'\0';
}

/// One of a child's standard streams.
struct ChildStream {
  OwnedHandle ours;
  OwnedHandle theirs;

  bool open(bool forInput) {
    HANDLE reading = nullptr;
    HANDLE writing = nullptr;
    if (CreatePipe(&reading, &writing, nullptr, 1 << 16) == 0) return false;
    ours = owned(forInput ? writing : reading);
    theirs = owned(forInput ? reading : writing);
    return SetHandleInformation(theirs.get(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) != 0;
  }
};

class Child {
public:
  explicit Child(const ProcessRequest& request) : request_(request) {}

  ProcessResult run() {
    if (request_.arguments.empty()) return {.code = ERROR_INVALID_PARAMETER};
    // Windows would say only that the folder's name is invalid.
    if (toWide(request_.directory).size() > maxWorkingFolderLength)
      return {.code = ERROR_FILENAME_EXCED_RANGE};
    std::wstring command = commandLine();
    const OnTermination killer([&] { result_.code = start(command) ? 0 : static_cast<int>(GetLastError()); },
                               [this] { killJob(); });
    if (result_.code != 0) return result_;

    // An anonymous pipe cannot be polled, so each has a thread. They end once the job has closed its ends.
    std::array pumps = {std::async(std::launch::async, [this] { feed(); }),
                        std::async(std::launch::async, [this] { drain(1); }),
                        std::async(std::launch::async, [this] { drain(2); })};
    const End end = awaitEnd();
    DWORD status = 0;
    GetExitCodeProcess(process_.get(), &status);
    killJob();
    for (std::future<void>& pump : pumps) pump.get();

    result_.end = end == End::exited && received_ > request_.maxBytes ? End::flooded : end;
    if (result_.end == End::exited) {
      constexpr DWORD errorSeverity = 0xC;
      if (status >> 28 == errorSeverity) result_.end = End::crashed;
      result_.code = static_cast<int>(status);
    }
    const JOBOBJECT_BASIC_ACCOUNTING_INFORMATION used = accounts();
    result_.cpuTime =
        std::chrono::microseconds((used.TotalUserTime.QuadPart + used.TotalKernelTime.QuadPart) / 10);
    return std::move(result_);
  }

private:
  using End = ProcessResult::End;

  std::wstring commandLine() {
    constexpr std::size_t maxLength = 32'000;
    const std::span rest = std::span(request_.arguments).subspan(1);
    std::string arguments = joinWords(rest, Quoting::windows);
    if (arguments.size() > maxLength && request_.responseFileQuoting) {
      const Quoting quoting = *request_.responseFileQuoting;
      // Without the mark, cl would read the file in the user's code page.
      const std::string mark = quoting == Quoting::windows ? "\xEF\xBB\xBF" : "";
      const std::string file =
          '@' + responseFolder_.emplace().write("arguments", mark + joinWords(rest, quoting));
      arguments = joinWords({&file, 1}, Quoting::windows);
    }
    return L'"' + withBackslashes(request_.arguments[0]) + L"\" " + toWide(arguments);
  }

  bool start(std::wstring& command) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    job_ = owned(CreateJobObjectW(nullptr, nullptr));
    if (!job_ ||
        SetInformationJobObject(job_.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits) == 0)
      return false;
    if (!streams_[0].open(true) || !streams_[1].open(false) || !streams_[2].open(false)) return false;

    PROCESS_INFORMATION child{};
    if (!createSuspended(command, child)) return false;
    process_ = owned(child.hProcess);
    const OwnedHandle thread = owned(child.hThread);
    for (ChildStream& stream : streams_) stream.theirs.reset();
    if (AssignProcessToJobObject(job_.get(), process_.get()) == 0) {
      const DWORD error = GetLastError();
      TerminateProcess(process_.get(), 1);
      SetLastError(error);
      return false;
    }
    ResumeThread(thread.get());
    return true;
  }

  /// The child inherits its three streams and no other handle.
  bool createSuspended(std::wstring& command, PROCESS_INFORMATION& child) {
    std::array inherited = {streams_[0].theirs.get(), streams_[1].theirs.get(), streams_[2].theirs.get()};
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    std::vector<char> storage(size);
    STARTUPINFOEXW startup{.StartupInfo = {.cb = sizeof startup,
                                           .dwFlags = STARTF_USESTDHANDLES,
                                           .hStdInput = inherited[0],
                                           .hStdOutput = inherited[1],
                                           .hStdError = inherited[2]},
                           .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage.data())};
    if (InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size) == 0) return false;
    const std::unique_ptr<_PROC_THREAD_ATTRIBUTE_LIST, decltype(&DeleteProcThreadAttributeList)> attributes(
        startup.lpAttributeList, DeleteProcThreadAttributeList);
    const std::wstring directory = withBackslashes(request_.directory);
    return UpdateProcThreadAttribute(attributes.get(), 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                     static_cast<void*>(inherited.data()), sizeof inherited, nullptr,
                                     nullptr) != 0 &&
           CreateProcessW(withBackslashes(request_.arguments[0]).c_str(), command.data(), nullptr, nullptr,
                          TRUE,
                          CREATE_SUSPENDED | CREATE_NO_WINDOW | CREATE_UNICODE_ENVIRONMENT |
                              EXTENDED_STARTUPINFO_PRESENT,
                          environmentBlockOf(request_.environment).data(),
                          directory.empty() ? nullptr : directory.c_str(), &startup.StartupInfo, &child) != 0;
  }

  End awaitEnd() const {
    constexpr DWORD checkEveryMs = 25;
    const auto started = std::chrono::steady_clock::now();
    for (;;) {
      if (const std::optional<End> end = reasonToEnd(request_, started, received_)) return *end;
      if (WaitForSingleObject(process_.get(), checkEveryMs) != WAIT_TIMEOUT) return End::exited;
    }
  }

  void feed() {
    DWORD written = 0;
    if (!request_.input.empty())
      WriteFile(streams_[0].ours.get(), request_.input.data(), static_cast<DWORD>(request_.input.size()),
                &written, nullptr);
    streams_[0].ours.reset();
  }

  void drain(int stream) {
    const OwnedHandle pipe = std::move(streams_[stream].ours);
    std::vector<char> buffer(1 << 16);
    for (DWORD count = 0;
         received_ <= request_.maxBytes &&
         ReadFile(pipe.get(), buffer.data(), static_cast<DWORD>(buffer.size()), &count, nullptr) != 0;) {
      const std::string_view piece(buffer.data(), count);
      received_ += count;
      if (stream == 2) {
        result_.errors += piece;
      } else if (request_.onOutput) {
        request_.onOutput(piece);
      } else {
        result_.output += piece;
      }
    }
  }

  JOBOBJECT_BASIC_ACCOUNTING_INFORMATION accounts() const {
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION used{};
    QueryInformationJobObject(job_.get(), JobObjectBasicAccountingInformation, &used, sizeof used, nullptr);
    return used;
  }

  /// Waits a moment for the processes to go, since their files and folders cannot be removed until then.
  void killJob() const {
    constexpr int maxWaitMs = 1000;
    TerminateJobObject(job_.get(), 1);
    for (int waited = 0; waited < maxWaitMs && accounts().ActiveProcesses != 0; ++waited) Sleep(1);
  }

  const ProcessRequest& request_;
  std::optional<TemporaryFolder> responseFolder_;
  OwnedHandle job_;
  OwnedHandle process_;
  std::array<ChildStream, 3> streams_;
  std::atomic<std::uint64_t> received_ = 0;
  ProcessResult result_;
};

}  // namespace

ProcessResult runProcess(const ProcessRequest& request) { return Child(request).run(); }

}  // namespace includelens::platform
