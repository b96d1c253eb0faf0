package dev.cruller.backend.check;

import dev.cruller.backend.flow.ObjectTable;
import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.ByteFlags;
import dev.cruller.backend.launch.Check;
import dev.cruller.backend.launch.Checking;
import dev.cruller.backend.launch.Touched;
import dev.cruller.frontend.ir.DataLayout;
import dev.cruller.frontend.ir.KernelParameter;
import dev.cruller.frontend.ir.Linkage;
import dev.cruller.frontend.ir.Space;
import dev.cruller.frontend.ir.Variable;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One object, with what the checks know about it, as one thread sees it. */
final class Watched {
    private static final Page[] NO_PAGES = {};

    final int number;
    final String name;
    final Space space;
    final long size;
    final long address;
    final boolean isLocal;
    final Fenced memory;

    /** Whether the built-in library manages it, as it does pipes and the slots of collectives. */
    final boolean isLibrarys;

    final boolean mayRace;
    final Checking.Rights rights;
    final @Nullable Touched touched;

    /** The bytes that are set, if it is global and any are not. */
    final @Nullable ByteFlags setBytes;

    private final MemorySegment segment;
    private final ObjectTable table;
    private final @Nullable DataLayout layout;
    private final long layoutStart;
    private final Pages allPages;
    private @Nullable Page[] pages = NO_PAGES;

    /** A number past the table stands for an allocation that was found by its address. */
    Watched(Watch watch, ObjectTable table, int number, MemorySegment segment, Pages localPages) {
        Variable variable = number < table.size() ? table.get(number) : null;
        int parameter = variable == null ? -1 : table.parameterOf(variable);
        this.number = number;
        this.segment = segment;
        this.table = table;
        KernelParameter declared =
                parameter < 0 ? null : watch.kernel.parameters().get(parameter);
        Argument argument = parameter < 0 ? null : watch.launch.arguments().get(parameter);
        name = variable == null ? "" : variable.name();
        space = variable == null ? Space.GLOBAL : variable.space();
        size = variable != null && space == Space.PRIVATE ? variable.size() : segment.byteSize();
        address = segment.address();
        isLocal = space == Space.LOCAL;
        memory = isLocal ? Fenced.LOCAL : argument instanceof Argument.Image ? Fenced.IMAGE : Fenced.GLOBAL;
        isLibrarys = declared == null
                ? variable != null && variable.linkage() == Linkage.BUILT_IN
                : declared.kind() == KernelParameter.Kind.PIPE;
        boolean isGlobal = !isLibrarys && (space == Space.GLOBAL || argument instanceof Argument.Memory) && size > 0;
        mayRace = watch.plan.findsRaces() && (isGlobal || (isLocal && !isLibrarys));
        rights = !watch.plan.has(Check.ACCESS_RIGHTS) || isLibrarys
                ? Checking.Rights.READ_WRITE
                : space == Space.CONSTANT
                        ? Checking.Rights.READ_ONLY
                        : isGlobal && parameter >= 0
                                ? watch.checking.rights().get(parameter)
                                : Checking.Rights.READ_WRITE;
        touched = isGlobal && watch.plan.notesTouches() ? watch.touched(segment) : null;
        setBytes = isGlobal ? watch.checking.setBytes().find(segment) : null;
        layout = declared != null ? declared.layout() : variable == null ? null : variable.layout();
        layoutStart = argument instanceof Argument.Memory pointer ? pointer.offset() : 0;
        allPages = isLocal ? localPages : watch.pages;
    }

    /** An access that this denies is left to the bounds check. */
    boolean holds(long offset, long length) {
        return offset >= 0 && length > 0 && offset <= size - length;
    }

    boolean isPadding(long offset) {
        return layout != null
                && layout.size() > 0
                && layout.isPadding(Math.floorMod(offset - layoutStart, layout.size()));
    }

    Page page(long offset) {
        int index = (int) (((address & (Page.SIZE - 1)) + offset) >>> Page.BITS);
        Page page = index < pages.length ? pages[index] : null;
        return page != null ? page : findPage(index, offset);
    }

    private Page findPage(int index, long offset) {
        if (pages == NO_PAGES) {
            pages = new Page[(int) (size >>> Page.BITS) + 2];
        }
        Page page = allPages.at(address + offset);
        pages[index] = page;
        return page;
    }

    int placeInPage(long offset) {
        return (int) (address + offset) & (Page.SIZE - 1);
    }

    void lock(Page page) {
        if (!isLocal) {
            page.lock();
        }
    }

    void unlock(Page page) {
        if (!isLocal) {
            page.unlock();
        }
    }

    /** Writes an element, and says whether it had that value already. */
    boolean replace(long offset, int length, long bits) {
        boolean equal;
        if (length == Integer.BYTES) {
            equal = segment.get(ValueLayout.JAVA_INT_UNALIGNED, offset) == (int) bits;
            segment.set(ValueLayout.JAVA_INT_UNALIGNED, offset, (int) bits);
        } else if (length == Long.BYTES) {
            equal = segment.get(ValueLayout.JAVA_LONG_UNALIGNED, offset) == bits;
            segment.set(ValueLayout.JAVA_LONG_UNALIGNED, offset, bits);
        } else {
            equal = true;
            for (int i = 0; i < length; i++) {
                byte next = (byte) (bits >> (Byte.SIZE * i));
                equal &= segment.get(ValueLayout.JAVA_BYTE, offset + i) == next;
                segment.set(ValueLayout.JAVA_BYTE, offset + i, next);
            }
        }
        return equal;
    }

    String fenceName() {
        return memory.name().toLowerCase(Locale.ROOT) + " memory";
    }

    String describe() {
        return table.describe(number, address);
    }

    String describe(long offset) {
        return "offset " + offset + " of " + describe();
    }
}
