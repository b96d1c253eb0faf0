// Small enough for an interpreter.
// global: 128 128
// local: 16 16
// args: float[16384] float[16384] float[16384]=0 int=128
#include "../common/gemm_tiled.cl"
