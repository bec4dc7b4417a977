#include "cli/edit/html_page.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>

#include "base/path.h"
#include "base/text.h"
#include "cli/core/inputs.h"
#include "os/edit/placer.h"
#include "os/real_disk.h"

namespace hookgate {

std::string HtmlText(std::string_view text) {
  return absl::StrReplaceAll(Printable(ToValidUtf8(text)),
                             {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

Result<HtmlPage> HtmlPage::Open(const std::string& given, std::string_view verb) {
  HtmlPage page;
  page.start_ = absl::StrCat("<!DOCTYPE html>\n<!-- hookgate ", verb, " -->\n");
  page.path_ = AbsoluteOrEmpty(given);
  const std::optional<FileInfo> info = TryInfoOf(page.path_);
  if (!info) return page;
  const Result<std::string> start = info->type == FileType::kRegular
                                        ? ReadUpTo(page.path_, page.start_.size())
                                        : Error{"it is not a regular file"};
  if (!start) return Error{absl::StrCat("cannot read ", given, ": ", start.error().message)};
  if (!start->empty() && !start->starts_with(page.start_))
    return Error{absl::StrCat(given, " exists, and is not the page of an earlier ", verb,
                              "; name another file")};

  return page;
}

Status HtmlPage::Write(std::string_view html) const {
  const Status written = Placer().PutFile(kRealDisk.Resolve(AbsolutePath("/", path_)), 0600,
                                          absl::StrCat(start_, html));
  return written ? written
                 : Error{absl::StrCat("cannot write ", path_, ": ", written.error().message)};
}

}  // namespace hookgate
