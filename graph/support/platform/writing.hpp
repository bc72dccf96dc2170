// The changes to the disk from which output files and temporary folders are made.
#pragma once

#include <cerrno>
#include <cstdio>
#include <memory>
#include <string>
#include <system_error>

namespace includelens::platform {

/// Makes a folder for this user alone. The error is `file_exists` if the name is taken.
std::error_code makePrivateFolder(const std::string& path);
/// Makes a symbolic link or, without `hasSymbolicLinks`, a copy of a file.
std::error_code makeLink(const std::string& path, const std::string& target);
/// Removes a file, a link or an empty folder, if it can.
void removeEntry(const std::string& path);

/// These return a binary stream that no child process inherits, or else null and set `errno`.
std::FILE* openToOverwrite(const std::string& path);
std::FILE* openNewFile(const std::string& path);

/// Returns why this user may not write to the file, if so.
std::error_code writeProtectionOf(const std::string& path);
void copyPermissions(const std::string& from, std::FILE* to);
std::error_code syncToDisk(std::FILE* stream);
/// Renames in one step, over any earlier file.
std::error_code replaceFile(const std::string& from, const std::string& to);

/// Sets the file's time of modification to now, if it can.
void markModified(const std::string& path);

/// Makes an empty file, which is in use until the result is dropped or the program ends, however it does.
/// Returns null if it cannot.
std::shared_ptr<void> holdNewFile(const std::string& path);
/// Whether this user's file of `holdNewFile` is no longer in use.
bool isAbandoned(const std::string& path);
/// Does not follow a link.
bool belongsToThisUser(const std::string& path);

/// The error that `errno` holds.
inline std::error_code lastLibraryError() { return {errno, std::generic_category()}; }

}  // namespace includelens::platform
