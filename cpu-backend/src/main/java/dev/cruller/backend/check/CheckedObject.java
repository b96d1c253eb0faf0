package dev.cruller.backend.check;

import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.ByteFlags;
import dev.cruller.backend.launch.Checking;
import dev.cruller.backend.launch.Touched;
import dev.cruller.backend.launch.UnsetParts;
import dev.cruller.findings.Check;
import dev.cruller.ir.DataLayout;
import dev.cruller.ir.KernelParameter;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Space;
import dev.cruller.ir.Variable;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One object, with what the checks know about it, as one thread sees it. */
final class CheckedObject {
    private static final StampPage[] NO_PAGES = {};

    final int number;

    /** The index of the kernel parameter that it stands for, or -1. */
    final int parameter;

    final String name;
    final Space space;
    final long size;
    final long address;
    final boolean isLocal;
    final FencedMemory memory;

    /** Whether the built-in library manages it, as it does pipes and the slots of collectives. */
    final boolean isLibrarys;

    final boolean isReadWriteImage;
    final int declaredAlignment;
    final boolean mayRace;
    final Checking.Rights rights;
    /** What this thread has touched. Sharing the launch's flags would take an atomic instruction for most accesses. */
    final @Nullable Touched touched;

    /** The bytes that are set, if it is global or a captured value, and any are not. */
    final @Nullable ByteFlags setBytes;

    final @Nullable UnsetParts unsetParts;

    private final MemorySegment segment;
    private final ElementNames names;
    private final @Nullable DataLayout layout;
    private final long layoutStart;
    private final CheckPlan plan;
    private final StampPages allPages;
    private @Nullable Padding padding;
    private @Nullable StampPage[] pages = NO_PAGES;

    /** A number past the table stands for an allocation that was found by its address. */
    CheckedObject(CheckedLaunch checked, ObjectTable table, int number, MemorySegment segment, StampPages localPages) {
        Variable variable = number < table.size() ? table.get(number) : null;
        parameter = variable == null ? -1 : table.parameterOf(variable);
        this.number = number;
        this.segment = segment;
        plan = checked.plan;
        KernelParameter declared =
                parameter < 0 ? null : checked.kernel.parameters().get(parameter);
        Argument argument = parameter < 0 ? null : checked.launch.arguments().get(parameter);
        name = variable == null ? "" : variable.name();
        space = variable == null ? Space.GLOBAL : variable.space();
        size = variable != null && space == Space.PRIVATE ? variable.size() : segment.byteSize();
        address = segment.address();
        isLocal = space == Space.LOCAL;
        memory = isLocal
                ? FencedMemory.LOCAL
                : argument instanceof Argument.Image ? FencedMemory.IMAGE : FencedMemory.GLOBAL;
        isLibrarys = declared == null
                ? variable != null && variable.linkage() == Linkage.BUILT_IN
                : declared.kind() == KernelParameter.Kind.PIPE;
        boolean isGlobal = !isLibrarys && (space == Space.GLOBAL || argument instanceof Argument.Memory) && size > 0;
        mayRace = checked.mayRace(number) && (isGlobal || (isLocal && !isLibrarys));
        rights = !checked.plan.has(Check.ACCESS) || isLibrarys
                ? Checking.Rights.READ_WRITE
                : space == Space.CONSTANT
                        ? Checking.Rights.READ_ONLY
                        : variable == null
                                ? checked.checking.rightsByAddress().apply(segment)
                                : isGlobal && parameter >= 0
                                        ? checked.checking.rights().get(parameter)
                                        : Checking.Rights.READ_WRITE;
        touched = isGlobal && checked.checking.touched() != null ? Touched.nothingOf(segment) : null;
        if (argument instanceof Argument.Bytes captured && captured.hasUnsetBytes()) {
            setBytes = new ByteFlags(segment);
            unsetParts = new UnsetParts();
            setBytes.mark(address, size, true);
            for (Map.Entry<Long, UnsetParts.Part> unset : captured.unset().entrySet()) {
                setBytes.mark(address + unset.getKey(), 1, false);
                unsetParts.put(address + unset.getKey(), unset.getValue());
            }
        } else {
            ByteFlags flags = isGlobal ? checked.checking.setBytes().find(segment) : null;
            setBytes =
                    flags != null && (checked.plan.mayLeaveAnythingUnset() || !flags.all(address, size)) ? flags : null;
            unsetParts = setBytes == null ? null : checked.checking.setBytes().partsOf(segment);
        }
        layout = declared != null ? declared.layout() : variable == null ? null : variable.layout();
        layoutStart = argument instanceof Argument.Memory pointer ? pointer.offset() : 0;
        names = new ElementNames(table, number, address, checked.kernel, checked.launch.arguments());
        isReadWriteImage = declared != null && declared.access() == KernelParameter.AccessMode.READ_WRITE;
        declaredAlignment =
                variable == null ? Integer.MAX_VALUE : DeclarationChecks.alignment(variable, table, checked.kernel);
        allPages = isLocal ? localPages : checked.pages;
    }

    /** An access that this denies is left to the bounds check. */
    boolean holds(long offset, long length) {
        return offset >= 0 && length > 0 && offset <= size - length;
    }

    boolean isPadding(long offset) {
        return padding().isAt(offset - layoutStart);
    }

    Padding padding() {
        if (padding == null) {
            padding = plan.padding(number, layout);
        }
        return padding;
    }

    StampPage page(long offset) {
        int index = (int) (((address & (StampPage.SIZE - 1)) + offset) >>> StampPage.BITS);
        StampPage page = index < pages.length ? pages[index] : null;
        return page != null ? page : findPage(index, offset);
    }

    private StampPage findPage(int index, long offset) {
        if (pages == NO_PAGES) {
            pages = new StampPage[(int) (size >>> StampPage.BITS) + 2];
        }
        StampPage page = allPages.at(address + offset);
        pages[index] = page;
        return page;
    }

    int placeInPage(long offset) {
        return (int) (address + offset) & (StampPage.SIZE - 1);
    }

    void lock(StampPage page) {
        if (!isLocal) {
            page.lock();
        }
    }

    void unlock(StampPage page) {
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
        return names.whole();
    }

    String describe(long offset) {
        return names.at(offset);
    }

    ElementNames names() {
        return names;
    }

    /** Whether it is a buffer, and a byte lies in what the kernel's pointer points to. Other types may lie anywhere. */
    boolean isInFirstElement(long offset) {
        boolean isBuffer = parameter >= 0 || name.isEmpty();
        return isBuffer && (!(layout instanceof DataLayout.Struct) || offset - layoutStart < layout.size());
    }
}
