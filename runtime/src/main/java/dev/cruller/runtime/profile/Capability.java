package dev.cruller.runtime.profile;

/** The optional parts of OpenCL that are neither an extension nor a feature of OpenCL C. A profile may turn each off. */
public enum Capability {
    SVM,
    FINE_GRAIN_SVM,
    NON_UNIFORM_WORK_GROUPS,
    OUT_OF_ORDER_QUEUES
}
