// Small enough for an interpreter.
// global: 65536
// args: float[65536] float[65536] float[65536] float[65536]=0 float[65536]=0
#include "../common/black_scholes.cl"
