// Makes mimalloc the `new` and `delete` of `hookgate`.
#include <mimalloc-new-delete.h>
