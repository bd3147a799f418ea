// Compiled once for each set of instructions, with NAME and VECTOR_BYTES defined.
#include "price.h"
#include "score.h"
#include "sweep.h"

#define QUOTE(word) #word
#define TEXT(macro) QUOTE(macro)
const Kernels NAME = {TEXT(NAME), price, score, sweep};
