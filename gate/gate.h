// `gate`: enforces a policy.
#ifndef HOOKGATE_GATE_GATE_H_
#define HOOKGATE_GATE_GATE_H_

#include "hook/hook.h"

namespace hookgate {

extern const Hook kGate;

}  // namespace hookgate

#endif  // HOOKGATE_GATE_GATE_H_
