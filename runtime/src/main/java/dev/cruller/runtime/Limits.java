package dev.cruller.runtime;

import java.util.List;

/** The limits that no profile changes. */
public final class Limits {
    public static final List<Long> SUB_GROUP_SIZES = List.of(4L, 8L, 16L, 32L);
    public static final int PIPE_PACKET_SIZE = 1024;

    private Limits() {}
}
