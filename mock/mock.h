// `mock`: fakes calls and records them, for tests.
#ifndef HOOKMOCK_MOCK_GATE_H_
#define HOOKMOCK_MOCK_GATE_H_

#include "hook/hook.h"

namespace hookgate {

extern const Hook kMock;

}  // namespace hookgate

#endif  // HOOKMOCK_MOCK_GATE_H_
