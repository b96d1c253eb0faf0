package dev.cruller.backend.check;

import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.ByteFlags;
import dev.cruller.backend.launch.Violation;
import dev.cruller.findings.Check;
import dev.cruller.ir.KernelParameter;
import dev.cruller.ir.Space;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Follows the accesses of arguments that share memory, though one of them must have it to itself: a {@code restrict}
 * or {@code constant} pointer, or an image. Safe for several threads.
 */
final class SharedArguments {
    /** A point is kept for each run of this many bytes, as a power of two. */
    private static final int RUN_BITS = 6;

    /** The bytes that were read, or else written, through one argument, and the last points that did. */
    private static final class Accessed {
        final ByteFlags bytes;
        final long start;
        final int[] points;
        volatile int anyPoint = -1;

        Accessed(MemorySegment memory) {
            bytes = new ByteFlags(memory);
            start = memory.address();
            points = new int[Math.toIntExact(memory.byteSize() >> RUN_BITS) + 2];
        }

        int run(long address) {
            return (int) ((address >> RUN_BITS) - (start >> RUN_BITS));
        }

        void mark(int point, long address, long size) {
            Arrays.fill(points, run(address), run(address + size - 1) + 1, point);
            bytes.mark(address, size, true);
            if (anyPoint < 0) {
                anyPoint = point;
            }
        }
    }

    private final CheckedLaunch checked;
    private final List<KernelParameter> parameters;
    private final List<Argument> arguments;
    private final int[][] rivals;
    private final Map<Integer, Accessed> read = new HashMap<>();
    private final Map<Integer, Accessed> written = new HashMap<>();

    /** By the lower parameter of a pair, and then the higher. */
    private final Set<List<Integer>> reported = new HashSet<>();

    /** A write after a read often works. It is reported last, and only if the same pair does nothing worse. */
    private final Map<List<Integer>, Violation> lesser = new LinkedHashMap<>();

    SharedArguments(CheckedLaunch checked) {
        this.checked = checked;
        parameters = checked.kernel.parameters();
        arguments = checked.launch.arguments();
        rivals = new int[parameters.size()][];
        for (int i = 0; i < rivals.length; i++) {
            rivals[i] = checked.plan.rivals(checked.launch, i).stream().toArray();
            if (rivals[i].length > 0) {
                read.put(i, new Accessed(arguments.get(i).memory()));
                written.put(i, new Accessed(arguments.get(i).memory()));
            }
        }
    }

    /** The check that forbids two parameters to share memory that is written; null if they may. */
    static @Nullable Check rule(KernelParameter a, KernelParameter b) {
        if (a.kind().isImage() || b.kind().isImage()) {
            boolean areAlike = a.access() == KernelParameter.AccessMode.READ_WRITE && b.access() == a.access();
            return areAlike ? null : Check.IMAGES;
        }
        return isExclusive(a) || isExclusive(b) ? Check.ALIASING : null;
    }

    private static boolean isExclusive(KernelParameter parameter) {
        return parameter.space() == Space.CONSTANT
                || parameter.qualifiers().contains(KernelParameter.Qualifier.RESTRICT);
    }

    void access(CheckedGroup group, int point, int item, CheckedObject object, long offset, long size, boolean writes) {
        if (object.parameter < 0 || !((writes ? written : read).get(object.parameter) instanceof Accessed own)) {
            return;
        }
        long address = object.address + offset;
        own.mark(point, address, size);
        for (int rival : rivals[object.parameter]) {
            int writer = conflict(written, rival, address, size, !writes && isSameImage(object.parameter, rival));
            int other = writer >= 0 || !writes
                    ? writer
                    : conflict(read, rival, address, size, isSameImage(object.parameter, rival));
            Check check = other < 0 ? null : rule(parameters.get(object.parameter), parameters.get(rival));
            if (check != null && group.isNew(check, point, other)) {
                Violation violation = describe(check, group, point, item, object, offset, rival, other, writer >= 0);
                report(
                        List.of(Math.min(object.parameter, rival), Math.max(object.parameter, rival)),
                        violation,
                        writer >= 0);
            }
        }
    }

    /** The point of an earlier access to the same bytes, or to any, or -1. */
    private static int conflict(Map<Integer, Accessed> accesses, int rival, long address, long size, boolean anywhere) {
        Accessed earlier = Objects.requireNonNull(accesses.get(rival));
        long shared = earlier.bytes.firstRaised(address, size);
        return shared >= 0 ? earlier.points[earlier.run(shared)] : anywhere ? earlier.anyPoint : -1;
    }

    /** A device may cache or compress an image in blocks of any size, so its pixels do not count one by one. */
    private boolean isSameImage(int parameter, int rival) {
        return arguments.get(parameter) instanceof Argument.Image
                && arguments.get(parameter).equals(arguments.get(rival));
    }

    private Violation describe(
            Check check,
            CheckedGroup group,
            int point,
            int item,
            CheckedObject object,
            long offset,
            int rival,
            int other,
            boolean wasWritten) {
        KernelParameter own = parameters.get(object.parameter);
        KernelParameter others = parameters.get(rival);
        KernelParameter exclusive = isExclusive(own) ? own : others;
        String rivalName = "argument " + rival + " '" + others.name() + "'";
        String verb = wasWritten ? "written" : "read";
        String reason = isSameImage(object.parameter, rival)
                ? ", but the same image is " + verb + " as " + rivalName
                : ", which is also " + verb + " through " + rivalName
                        + (check == Check.IMAGES
                                ? ", though an image cannot share its memory in a kernel"
                                : ", though '" + exclusive.name() + "' is "
                                        + (exclusive.space() == Space.CONSTANT ? "constant" : "restrict"));
        return new Violation(
                check,
                checked.kernel.title(),
                group.location(point),
                group.workItem(item),
                parameters.get(Math.min(object.parameter, rival)).name(),
                group.point(point).text() + " " + object.describe(offset) + reason,
                new Violation.Related(
                        group.point(other).location(),
                        null,
                        "it is " + verb + " here through '" + others.name() + "'"));
    }

    private synchronized void report(List<Integer> pair, Violation violation, boolean isAfterWrite) {
        if (isAfterWrite) {
            reported.add(pair);
            checked.report(violation);
        } else {
            lesser.putIfAbsent(pair, violation);
        }
    }

    synchronized void endLaunch() {
        lesser.keySet().removeAll(reported);
        lesser.values().forEach(checked::report);
    }
}
