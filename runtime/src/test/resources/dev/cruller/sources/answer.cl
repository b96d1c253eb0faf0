#include "include/outer.h"

kernel void answer(global int *out)
{
    *out = OUTER;
}
