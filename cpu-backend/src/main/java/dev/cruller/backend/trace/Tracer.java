package dev.cruller.backend.trace;

/** Follows one launch, on the one thread that runs it. It may block, and ends the launch by throwing. */
public interface Tracer {
    void startGroup(long[] id, TracedMemory memory);

    /**
     * A work-item has reached a point.
     *
     * @param item its linear local id
     * @param object for an access, the number of a {@link TracedMemory.Part}, or a higher one for other global memory;
     * otherwise 0, so that the offset is an address
     */
    void at(int point, int item, int object, long offset, long size);
}
