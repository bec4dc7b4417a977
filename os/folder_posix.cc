#include "os/folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <tuple>

#include "base/enums.h"
#include "os/posix.h"

namespace hookgate {
namespace {

bool IsPrivate(const FileInfo& info) {
  static const uid_t user = geteuid();
  return info.IsWritableOnlyBy(user);
}

// Null at the end.
const dirent* NextEntry(DIR* listing) {
  const dirent* entry = readdir(listing);
  while (entry != nullptr && IsAnyOf(std::string_view(entry->d_name), ".", ".."))
    entry = readdir(listing);
  return entry;
}

}  // namespace

Status MakePrivateFolders(const std::string& path) {
  int failure = 0;
  for (size_t end = 1; end <= path.size(); ++end) {
    if (end < path.size() && path[end] != '/') continue;
    if (mkdir(path.substr(0, end).c_str(), 0700) == 0 || errno == EEXIST) {
      failure = 0;
    } else if (failure == 0) {
      failure = errno;
    }
  }
  errno = failure;
  return StatusOfCall(failure);
}

Result<File> OpenFolder(const std::string& path) {
  return FileOfCall(open(path.c_str(), O_RDONLY | O_DIRECTORY));
}

std::vector<FolderEntry> ListFolder(const std::string& path) {
  std::vector<FolderEntry> entries;
  DIR* listing = opendir(path.c_str());
  if (listing == nullptr) return entries;
  while (const dirent* entry = NextEntry(listing)) {
    std::optional<FileInfo> info;
    if (entry->d_type == DT_UNKNOWN)
      info = InfoAt(dirfd(listing), entry->d_name, Links::kDoNotFollow);
    entries.push_back({entry->d_name,
                       info ? info->type == FileType::kFolder : entry->d_type == DT_DIR,
                       info ? info->type == FileType::kLink : entry->d_type == DT_LNK});
  }
  closedir(listing);
  return entries;
}

Status ForEachEntry(const std::string& path,
                    const std::function<bool(const char* name, const FileInfo& info)>& take) {
  DIR* listing = opendir(path.c_str());
  if (listing == nullptr) return errno == ENOENT ? Status() : SystemError();
  Status status;
  while (const dirent* entry = NextEntry(listing)) {
    if (const auto info = InfoAt(dirfd(listing), entry->d_name, Links::kDoNotFollow)) {
      if (!take(entry->d_name, *info)) break;
    } else if (errno != ENOENT) {
      status = SystemError();
    }
  }
  closedir(listing);
  return status;
}

std::optional<FileInfo> InfoIn(const File& folder, const char* name) {
  return InfoAt(folder.handle(), name, Links::kDoNotFollow);
}

Result<PrivateFolder> PrivateFolder::Open(const std::string& path) {
  Result<File> folder = OpenFolder(path);
  if (!folder) return folder.error();
  const Result<FileInfo> info = InfoOf(*folder);
  if (!info) return info.error();
  if (!IsPrivate(*info)) return Error{"it belongs to another user, or others can write to it"};
  return PrivateFolder(std::move(*folder));
}

std::optional<MappedFile> PrivateFolder::Map(const std::string& name, Links links) const {
  File file(openat(folder_.handle(), name.c_str(),
                   O_RDONLY | O_NONBLOCK | (links == Links::kFollow ? 0 : O_NOFOLLOW)));
  if (!file) return {};
  const Result<FileInfo> info = InfoOf(file);
  if (!info || info->type != FileType::kRegular || !IsPrivate(*info)) return {};
  const size_t size = info->size;
  const void* memory = mmap(PlaceToMap(size), size, PROT_READ, MAP_PRIVATE, file.handle(), 0);
  if (memory == MAP_FAILED) return {};
  return MappedFile{std::move(file), info->modified, {static_cast<const char*>(memory), size}};
}

Status PrivateFolder::Put(const std::string& name, const std::string& draft,
                          std::initializer_list<std::string_view> parts, Time modified) const {
  const int folder = folder_.handle();
  const File file(openat(folder, draft.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0600));
  if (!file) return SystemError();
  const auto finish = [&]() -> Status {
    for (const std::string_view part : parts) RETURN_IF_ERROR(WriteAll(file, part));
    RETURN_IF_ERROR(SetModified(file, modified));
    return StatusOfCall(renameat(folder, draft.c_str(), folder, name.c_str()));
  };
  Status status = finish();
  if (!status) Remove(draft);
  return status;
}

void PrivateFolder::PutLink(const std::string& name, const std::string& target) const {
  Remove(name);
  std::ignore = symlinkat(target.c_str(), folder_.handle(), name.c_str());
}

void PrivateFolder::Remove(const std::string& name) const {
  unlinkat(folder_.handle(), name.c_str(), 0);
}

}  // namespace hookgate
