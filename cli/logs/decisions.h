// Reads what gate/decisions.h writes.
#ifndef HOOKGATE_CLI_LOGS_DECISIONS_H_
#define HOOKGATE_CLI_LOGS_DECISIONS_H_

#include <string_view>

#include "cli/core/report.h"
#include "cli/logs/filter.h"

namespace hookgate {

// The records, oldest first, unless `is_summary`; then a count for each rule.
Result<Report> ListDecisions(const Filter& filter, bool is_summary);

// Prints the last few, then each new one. It ends only in an error.
Error FollowDecisions(const Filter& filter, bool as_json);

struct Decision {
  std::string time;
  std::string harness;
  std::string session;
  std::string project;
  std::string command;
  std::string action;
  std::string rule_id;
  uint64_t checkpoint = 0;
};

// Those that took effect, oldest first. It passes over what it cannot read.
std::vector<Decision> ReadDecisions();

// The newest denial that has this code.
Result<Data> FindDenial(std::string_view code);

// A string field of a record, else empty.
std::string FieldOf(const Data& record, const char* key);

// Its id, or else its place in its file.
std::string RuleOfDecision(const Data& record);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_LOGS_DECISIONS_H_
