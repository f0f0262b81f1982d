#pragma once
#if !PREVIEW || !FROM_FLAGS
#error
#endif
void dump(FILE *);
