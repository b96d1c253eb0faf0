package dev.cruller.runtime.debug;

import dev.cruller.backend.trace.TracePoint;
import dev.cruller.ir.Space;
import dev.cruller.runtime.debug.playback.ItemState;
import dev.cruller.runtime.debug.playback.Playback;
import dev.cruller.runtime.debug.value.Datum;
import dev.cruller.runtime.debug.value.MemoryArea;
import org.jspecify.annotations.Nullable;

/** A watchpoint on some bytes, whichever work-item changes them. */
final class MemoryTrigger implements Trigger {
    private final MemoryArea area;
    private final long position;
    private final long size;
    private final long group;
    private final int owner;
    private String before = "";

    MemoryTrigger(Datum datum, MemoryArea area, Playback now) {
        this.area = area;
        position = datum.address() - area.segment().address();
        size = datum.layout().size();
        group = now.groupTurn();
        owner = area.space() == Space.PRIVATE && now.item() instanceof ItemState item ? item.index() : -1;
    }

    @Override
    public @Nullable String test(Playback at) {
        boolean isOver = at.point() instanceof TracePoint.Wrote;
        if (!(isOver || at.point() instanceof TracePoint.Writing)
                || (!area.isGlobal() && at.groupTurn() != group)
                || (owner >= 0 && at.item() instanceof ItemState item && item.index() != owner)) {
            return null;
        }
        // Private and local memory may lie elsewhere in each playback.
        MemoryArea here = area.isGlobal() ? area : at.areas().numbered(area.number());
        long start = here.segment().address() + position;
        long from = Math.max(start, at.address());
        long to = Math.min(start + size, at.address() + at.size());
        if (from >= to) {
            return null;
        }
        MemoryArea.Piece piece = here.piece(from, to - from);
        String value = new Datum(piece.name(), piece.layout(), at.view(), from).text();
        if (!isOver) {
            before = value;
        }
        return value.equals(before) ? null : ValueTrigger.change(piece.name(), before, value);
    }

    @Override
    public void pass(Playback at) {
        if (at.point() instanceof TracePoint.Writing) {
            String _ = test(at);
        }
    }

    @Override
    public boolean looksInto(Playback at) {
        return !area.isGlobal() && at.groupTurn() == group;
    }
}
