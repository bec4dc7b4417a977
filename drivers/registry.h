#ifndef HOOKGATE_DRIVERS_REGISTRY_H_
#define HOOKGATE_DRIVERS_REGISTRY_H_

#include "drivers/driver.h"
#include "harness_shapes/registry.h"

namespace hookgate {

// Only a harness's own folder names these, and it need define only its Driver. Other code uses
// AllDrivers and DriverOf.
#define HOOKGATE_DECLARE(name)             \
  extern const Driver k##name##Driver;     \
  extern const Headless k##name##Headless; \
  extern const Sessions k##name##Sessions;
HOOKGATE_HARNESSES(HOOKGATE_DECLARE)
#undef HOOKGATE_DECLARE

}  // namespace hookgate

#endif  // HOOKGATE_DRIVERS_REGISTRY_H_
