package dev.cruller.frontend.types;

/** Handles that only built-in functions look into. Each is an integer in the IR. */
public enum OpaqueType implements CType {
    SAMPLER("sampler_t", ScalarType.UINT),
    EVENT("event_t", ScalarType.ULONG),
    RESERVE_ID("reserve_id_t", ScalarType.ULONG),
    QUEUE("queue_t", ScalarType.ULONG),
    DEVICE_EVENT("clk_event_t", ScalarType.ULONG);

    private final String spelling;
    private final ScalarType representation;

    OpaqueType(String spelling, ScalarType representation) {
        this.spelling = spelling;
        this.representation = representation;
    }

    /** The integer that holds it. Built-in source may cast between the two. */
    public ScalarType representation() {
        return representation;
    }

    @Override
    public long size() {
        return representation.size();
    }

    @Override
    public String toString() {
        return spelling;
    }
}
