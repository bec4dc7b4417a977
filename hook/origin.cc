#include "hook/origin.h"

#include "harness_shapes/shape.h"
#include "hook/secret_index.h"
#include "os/environment.h"

namespace hookgate {

Origin OriginOfHook(const ToolCall& call) {
  return {{Variable("HOME"), Variable},
          Variable(call.shape->launch_variable),
          &kRealDisk,
          WorkingDirectory,
          IndexedSecretFiles};
}

Origin OriginOfRecord(const ToolCall& call, const Disk& disk) {
  return {{Variable("HOME"), Variable}, call.event_directory, &disk, WorkingDirectory};
}

}  // namespace hookgate
