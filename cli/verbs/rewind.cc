#include "cli/sessions/rewind.h"
#include "cli/flags/filter_flags.h"
#include "cli/flags/verbs.h"

namespace hookgate {

void AddRewindVerb(Verbs& verbs) {
  auto& options = verbs.Keep<RewindOptions>();
  CLI::App& verb =
      verbs.Add("rewind", "Take back all that a session changed, and keep your own changes",
                [&]() -> Result<Report> {
                  if (options.session.empty() && !options.to && !options.since)
                    return Error{"name the session, as in `hookgate rewind last`"};
                  return Rewind(options);
                });
  verb.add_option("SESSION", options.session, "The start of its id, or `last`")->check(RefuseEmpty);
  verb.add_flag("--apply", options.apply, "Take it back, and not only show what would change");
  CLI::Option* to =
      verb.add_option("--to", options.to, "Only from the call with this checkpoint on")
          ->check(CLI::Range(int64_t{1}, INT64_MAX).description(""));
  AddSince(verb, options.since)->excludes(to);
}

}  // namespace hookgate
