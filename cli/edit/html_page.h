// The pages that `--html` writes.
#ifndef HOOKGATE_CLI_EDIT_HTML_PAGE_H_
#define HOOKGATE_CLI_EDIT_HTML_PAGE_H_

#include <string>
#include <string_view>

#include "base/result.h"

namespace hookgate {

// For the content of an element, or for an attribute in double quotes.
std::string HtmlText(std::string_view text);

class HtmlPage {
 public:
  // It refuses a file that is not an earlier page of the same verb.
  static Result<HtmlPage> Open(const std::string& given, std::string_view verb);

  const std::string& path() const { return path_; }

  // `html` is all that follows the document type. Only the user may read the file.
  Status Write(std::string_view html) const;

 private:
  std::string path_;
  std::string start_;
};

}  // namespace hookgate

#endif  // HOOKGATE_CLI_EDIT_HTML_PAGE_H_
