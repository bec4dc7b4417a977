#include "os/process/local_socket.h"

#include <absl/strings/str_cat.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/un.h>
#include <unistd.h>
#include "base/path.h"
#include "os/folder.h"
#include "os/posix.h"

namespace hookgate {
namespace {

File NewSocket() {
  File file(socket(AF_UNIX, SOCK_STREAM, 0));
  fcntl(file.handle(), F_SETFD, FD_CLOEXEC);
  return file;
}

// `act` is bind or connect.
bool AtAddress(const File& file, const std::string& path,
               int (*act)(int, const sockaddr*, socklen_t)) {
  sockaddr_un address{.sun_family = AF_UNIX};
  path.copy(address.sun_path, kLongestSocketPath);
  return path.size() <= kLongestSocketPath &&
         act(file.handle(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
}

std::optional<std::string> ReceiveLine(const File& peer, time_t seconds) {
  constexpr size_t kLongestLine = size_t{128} << 10;
  const timeval patience{seconds, 0};
  fcntl(peer.handle(), F_SETFL, 0);
  setsockopt(peer.handle(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  std::string line;
  char buffer[4096];
  while (!line.ends_with('\n')) {
    const ssize_t size = recv(peer.handle(), buffer, sizeof buffer, 0);
    if (size <= 0 || line.size() > kLongestLine) return {};
    line.append(buffer, static_cast<size_t>(size));
  }
  return line;
}

bool SendLine(const File& peer, std::string_view text) {
  const std::string line = absl::StrCat(text, "\n");
  return send(peer.handle(), line.data(), line.size(), MSG_NOSIGNAL) == std::ssize(line);
}

}  // namespace

Result<LocalSocket> LocalSocket::Listen(const std::string& path) {
  if (path.size() > kLongestSocketPath)
    return Error{absl::StrCat("its path has ", path.size(), " bytes, and a socket's may have ",
                              kLongestSocketPath)};
  const std::string folder(ParentPath(path));
  RETURN_IF_ERROR(MakePrivateFolders(folder));
  // The lock keeps two that start at once from replacing each other's.
  const File lock(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  struct stat status {};
  if (!lock || fstat(lock.handle(), &status) != 0) return SystemError();
  if (status.st_uid != geteuid()) return Error{"its folder is another user's"};
  RETURN_IF_ERROR(SetPermissions(lock, 0700));
  RETURN_IF_ERROR(TryLock(lock, std::chrono::seconds(5)));
  if (AtAddress(NewSocket(), path, connect)) return Error{"another run listens there"};
  unlink(path.c_str());
  File file = NewSocket();
  if (!AtAddress(file, path, bind) || chmod(path.c_str(), 0600) != 0 ||
      listen(file.handle(), SOMAXCONN) != 0 || fcntl(file.handle(), F_SETFL, O_NONBLOCK) != 0)
    return SystemError();
  return LocalSocket(std::move(file), path);
}

LocalSocket::~LocalSocket() {
  if (file_) unlink(path_.c_str());
}

void LocalSocket::Serve(const std::function<std::string(std::string_view line)>& answer) const {
  while (const File peer{accept(file_.handle(), nullptr, nullptr)}) {
    if (const std::optional<std::string> line = ReceiveLine(peer, 1)) SendLine(peer, answer(*line));
  }
}

std::optional<std::string> AskLocalSocket(const std::string& path, std::string_view line) {
  const File peer = NewSocket();
  if (!AtAddress(peer, path, connect) || !SendLine(peer, line)) return {};
  return ReceiveLine(peer, 30);
}

}  // namespace hookgate
