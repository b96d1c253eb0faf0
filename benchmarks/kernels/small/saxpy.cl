// Small enough for an interpreter.
// global: 262144
// args: float[262144] float[262144] float[262144]=0 float=2.5 int=262000
#include "../common/saxpy.cl"
