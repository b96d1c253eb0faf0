// cl_khr_kernel_clock. One clock serves all three scopes.

@for SCOPE in device work_group sub_group
@requires cl_khr_kernel_clock __opencl_c_kernel_clock_scope_$SCOPE
ulong clock_read_$SCOPE(void) = CLOCK;

@for SCOPE in device work_group sub_group
@requires cl_khr_kernel_clock __opencl_c_kernel_clock_scope_$SCOPE
uint2 clock_read_hilo_$SCOPE(void) {
    return as_uint2(clock_read_$SCOPE());
}

ulong __builtin_readcyclecounter(void) = CLOCK;
