#include "mock/mock.h"

int main(int argc, char** argv) { hookgate::RunHook(hookgate::kMock, {argv + 1, argv + argc}); }
