package dev.cruller.runtime.checking;

import dev.cruller.runtime.objects.ClBuffer;
import dev.cruller.runtime.site.CallSite;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.Stream;

/** Where the latest buffers with device addresses lay until they were released, to explain a stale pointer. */
final class ReleasedAddresses {
    private static final int MOST = 1024;

    private record Gone(long address, long size, String name, CallSite madeAt, CallSite releasedAt) {}

    private final Deque<Gone> newestFirst = new ArrayDeque<>();

    /** Comes during the host's last release. */
    synchronized void add(ClBuffer buffer) {
        newestFirst.addFirst(new Gone(
                buffer.bytes().address(), buffer.size(), ObjectNames.of(buffer), buffer.madeAt(), CallSite.here()));
        if (newestFirst.size() > MOST) {
            newestFirst.removeLast();
        }
    }

    /** Nothing unless an address was in one of them. */
    synchronized Stream<HostFindings.Remark> explain(long address) {
        return newestFirst.stream()
                .filter(gone -> address >= gone.address() && address - gone.address() < gone.size())
                .findFirst()
                .stream()
                .flatMap(gone -> Stream.of(
                        new HostFindings.Remark(
                                gone.releasedAt(), "the address was in " + gone.name() + ", which was released here"),
                        new HostFindings.Remark(gone.madeAt(), "it was made here")));
    }
}
