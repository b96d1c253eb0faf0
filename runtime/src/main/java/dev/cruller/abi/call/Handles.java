package dev.cruller.abi.call;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.cruller.runtime.objects.ClObject;
import dev.cruller.runtime.objects.ReleasedObject;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Gives objects their C handles.
 *
 * <p>A handle is the address of a cell that holds a pointer to the dispatch table. The loader reads that before we see
 * the call, so cells are never freed. They are reused oldest first, and only when many are spare, so that a stale handle
 * stays recognisable for long. Looking a handle up never reads through it.
 */
final class Handles implements LongFunction<@Nullable ClObject> {
    static final int SPARE_CELLS = 4096;

    private static final int CELL_BYTES = Long.BYTES;

    /** A run of cells with their objects. Each is twice as long as the last, so there are few. */
    private static final class Block {
        final MemorySegment cells;
        final @Nullable ClObject[] objects;
        final @Nullable ReleasedObject[] remains;
        final @Nullable Block older;
        int used;

        Block(int length, @Nullable Block older) {
            this.cells = Arena.global().allocate((long) length * CELL_BYTES, CELL_BYTES);
            this.objects = new ClObject[length];
            this.remains = new ReleasedObject[length];
            this.older = older;
        }

        /** The cell at an address, or -1. */
        int indexOf(long handle) {
            long offset = handle - cells.address();
            return offset >= 0 && offset < cells.byteSize() && offset % CELL_BYTES == 0
                    ? (int) (offset / CELL_BYTES)
                    : -1;
        }
    }

    /** Running it hands it back, which its object does when destroyed. */
    private final class Cell implements Runnable {
        private final Block block;
        private final int index;

        Cell(Block block, int index) {
            this.block = block;
            this.index = index;
        }

        @Override
        public void run() {
            synchronized (Handles.this) {
                block.remains[index] =
                        Objects.requireNonNull(block.objects[index]).remains();
                block.objects[index] = null;
                spare.addLast(this);
            }
        }
    }

    private long dispatchTable;
    private final ArrayDeque<Cell> spare = new ArrayDeque<>();
    private volatile Block newest = new Block(2 * SPARE_CELLS, null);

    Handles(long dispatchTable) {
        this.dispatchTable = dispatchTable;
    }

    synchronized void useDispatchTable(long table) {
        dispatchTable = table;
        for (Block block = newest; block != null; block = block.older) {
            for (int i = 0; i < block.used; i++) {
                block.cells.set(JAVA_LONG_UNALIGNED, (long) i * CELL_BYTES, table);
            }
        }
    }

    synchronized boolean hasDispatchTable() {
        return dispatchTable != 0;
    }

    boolean owns(long handle) {
        for (Block block = newest; block != null; block = block.older) {
            if (block.indexOf(handle) >= 0) {
                return true;
            }
        }
        return false;
    }

    /** An object's handle, which it gets on first use; zero for null. */
    long of(@Nullable ClObject object) {
        if (object == null) {
            return 0;
        }
        if (object.handle() == 0) {
            Cell cell = assign(object);
            if (cell != null) {
                object.onDestroy(cell);
            }
        }
        return object.handle();
    }

    /** The live object that has a handle, or null. */
    @Override
    public @Nullable ClObject apply(long handle) {
        for (Block block = newest; block != null; block = block.older) {
            int index = block.indexOf(handle);
            if (index >= 0) {
                ClObject object = block.objects[index];
                return object == null || object.isDestroyed() ? null : object;
            }
        }
        return null;
    }

    /** What is left of the last object that had a handle, if its context was watched. */
    synchronized @Nullable ReleasedObject remains(long handle) {
        for (Block block = newest; block != null; block = block.older) {
            int index = block.indexOf(handle);
            if (index >= 0) {
                return block.remains[index];
            }
        }
        return null;
    }

    /** Returns null if another thread came first. */
    private synchronized @Nullable Cell assign(ClObject object) {
        if (object.handle() != 0) {
            return null;
        }
        Cell cell = spare.size() > SPARE_CELLS ? spare.removeFirst() : newCell();
        cell.block.objects[cell.index] = object;
        object.setHandle(cell.block.cells.address() + (long) cell.index * CELL_BYTES);
        return cell;
    }

    private Cell newCell() {
        Block block = newest;
        if (block.used == block.objects.length) {
            block = new Block(2 * block.objects.length, block);
            newest = block;
        }
        block.cells.set(JAVA_LONG_UNALIGNED, (long) block.used * CELL_BYTES, dispatchTable);
        return new Cell(block, block.used++);
    }
}
