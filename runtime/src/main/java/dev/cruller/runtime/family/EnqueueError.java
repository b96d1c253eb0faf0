package dev.cruller.runtime.family;

/** Why a kernel could not enqueue a command, by the names of OpenCL C without their prefix. */
enum EnqueueError {
    /** Stands for all the others too, unless the program was built with {@code -g}. */
    ENQUEUE_FAILURE(-101),
    INVALID_QUEUE(-102),
    INVALID_NDRANGE(-160),
    INVALID_EVENT_WAIT_LIST(-57),
    DEVICE_QUEUE_FULL(-161),
    INVALID_ARG_SIZE(-51),
    EVENT_ALLOCATION_FAILURE(-100),
    OUT_OF_RESOURCES(-5);

    final int code;

    EnqueueError(int code) {
        this.code = code;
    }
}
