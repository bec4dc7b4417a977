#include "cli/policy/secret_files.h"

#include <absl/strings/str_cat.h>

#include "base/path.h"
#include "cli/policy/examples.h"
#include "harness_shapes/registry.h"
#include "hook/verdict.h"
#include "rules/image/compile.h"
#include "rules/load.h"

namespace hookgate {

SecretFiles::SecretFiles() {
  Arena arena;
  images_.Keep(layer_.file, CompileImage(LoadPack("secrets", arena).OrAbort()).OrAbort().bytes);
}

bool SecretFiles::Has(const std::string& path) {
  bool is_secret = false;
  const std::string_view name = BaseName(path);
  for (const std::string& text :
       {std::string(name), absl::StrCat("~/", BaseName(ParentPath(path)), "/", name)}) {
    WithExample({.kind = Kind::kRead, .text = text}, *AllShapes().front(), [&](const Facts& facts) {
      is_secret =
          is_secret || JudgeCall(facts, {&layer_, 1}, images_.source()).answer.has_verdict();
    });
  }
  return is_secret;
}

}  // namespace hookgate
