package dev.cruller.runtime.checking;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import dev.cruller.backend.launch.SetBytes;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.memory.Box;
import dev.cruller.runtime.memory.Poison;
import java.lang.foreign.MemorySegment;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Keeps track, for the check of unset values, of which bytes of buffers, images and SVM have a value. The others hold
 * {@link Poison}, by which it also tells what the host has written. The lock of {@link CommandChecks} guards it.
 */
final class WrittenBytes {
    /** The host may have written a {@code char} or a {@code short} that happens to equal the start of the poison. */
    private static final int MARGIN = 2;

    private final SetBytes setBytes = new SetBytes();

    /** The fine-grain SVM that may have unset bytes. The host can write it at any time. */
    private final Set<MemorySegment> fineGrain = new LinkedHashSet<>();

    SetBytes setBytes() {
        return setBytes;
    }

    void allocated(MemorySegment bytes, boolean filled) {
        if (filled) {
            setBytes.trackFull(bytes);
        } else {
            setBytes.track(bytes);
        }
    }

    void allocatedFineGrain(MemorySegment bytes) {
        setBytes.track(bytes);
        fineGrain.add(bytes);
    }

    /** From now on, all of an allocation counts as set. */
    void forget(MemorySegment bytes) {
        fineGrain.remove(bytes);
        setBytes.forget(bytes);
    }

    void set(Box box) {
        box.runs().forEach(setBytes::set);
    }

    /** Throws away the contents of some bytes. */
    void discard(Box box) {
        for (MemorySegment run : box.runs()) {
            Poison.fill(run);
            setBytes.discard(run);
        }
    }

    void copy(Command.Copy copy) {
        Box source = copy.source();
        Box target = copy.target();
        if (copy.from() == null) {
            source.runs().forEach(this::adopt);
        }
        if (source.isContiguous() && target.isContiguous()) {
            setBytes.copy(source.runs().getFirst(), target.runs().getFirst());
            return;
        }
        for (long row = 0; row < source.rows(); row++) {
            setBytes.copy(source.row(row), target.row(row));
        }
    }

    /**
     * Notes what the host has written to fine-grain SVM before a launch.
     *
     * @param signals whether the host may also hand the kernel data while it runs
     */
    void launching(boolean signals, Allowance allowance) {
        for (MemorySegment bytes : List.copyOf(fineGrain)) {
            if (signals || setBytes.areSet(bytes) || !allowance.spend(bytes.byteSize())) {
                forget(bytes);
            } else {
                adopt(bytes);
            }
        }
    }

    /** The host could write some bytes. All count as set, but for runs of poison too long to be its data by chance. */
    void adopt(MemorySegment bytes) {
        if (setBytes.areSet(bytes)) {
            return;
        }
        long size = bytes.byteSize();
        long setFrom = 0;
        for (long at = -bytes.address() & (Integer.BYTES - 1); at + Integer.BYTES <= size; at += Integer.BYTES) {
            if (bytes.get(JAVA_INT_UNALIGNED, at) != Poison.WORD) {
                continue;
            }
            long change = Poison.firstChange(bytes.asSlice(at));
            long end = change < 0 ? size : at + (change & -Integer.BYTES);
            if (end == size || end - at > Integer.BYTES) {
                setBytes.set(bytes.asSlice(setFrom, at - setFrom + (at == 0 ? 0 : MARGIN)));
                setFrom = end;
                at = end - Integer.BYTES;
            }
        }
        setBytes.set(bytes.asSlice(setFrom));
    }
}
