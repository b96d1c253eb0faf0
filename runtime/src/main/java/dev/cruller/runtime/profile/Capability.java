package dev.cruller.runtime.profile;

/** The optional parts of OpenCL that are neither an extension nor a feature of OpenCL C. A profile may turn each off. */
public enum Capability {
    SVM,
    FINE_GRAIN_SVM,
    SVM_ATOMICS,
    NON_UNIFORM_WORK_GROUPS,
    OUT_OF_ORDER_QUEUES,
    NATIVE_KERNELS,
    SUB_DEVICES,
    /** Whether {@code -cl-std=CL2.0} is taken. OpenCL 3.0 made it optional, so a profile of that version must ask for it. */
    OPENCL_C_2,
    /** Only reported. */
    HOST_UNIFIED_MEMORY
}
