#include "gate/gate.h"

int main(int argc, char** argv) { hookgate::RunHook(hookgate::kGate, {argv + 1, argv + argc}); }
