// The floor: a static program without libc that drains stdin and exits. No hook can cost less.
#include <sys/syscall.h>

#include <cstdint>

namespace {

int64_t Call(int64_t number, int64_t first, void* second, int64_t third) {
#if defined(__x86_64__)
  asm volatile("syscall"
               : "+a"(number)
               : "D"(first), "S"(second), "d"(third)
               : "rcx", "r11", "memory");
  return number;
#else
  register int64_t x8 asm("x8") = number;
  register int64_t x0 asm("x0") = first;
  register void* x1 asm("x1") = second;
  register int64_t x2 asm("x2") = third;
  asm volatile("svc 0" : "+r"(x0) : "r"(x8), "r"(x1), "r"(x2) : "memory");
  return x0;
#endif
}

char buffer[1 << 16];

}  // namespace

extern "C" void _start() {  // NOLINT(bugprone-reserved-identifier, readability-identifier-naming)
  while (Call(SYS_read, 0, buffer, sizeof buffer) > 0) {
  }
  Call(SYS_exit, 0, nullptr, 0);
}
