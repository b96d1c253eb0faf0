package dev.cruller.backend.check;

import dev.cruller.ir.MemoryModel;
import java.util.List;
import java.util.Locale;

/** The scope of an atomic. The size of its {@link SourcePoint} is the ordinal, so the widest comes first. */
public enum AtomicScope {
    DEVICE(MemoryModel.SCOPE_DEVICE, 2),
    WORK_GROUP(MemoryModel.SCOPE_WORK_GROUP, 1),
    SUB_GROUP(MemoryModel.SCOPE_SUB_GROUP, 0),
    WORK_ITEM(MemoryModel.SCOPE_WORK_ITEM, -1);

    private static final List<AtomicScope> ALL = List.of(values());

    /** Its value as an operand. */
    public final int code;

    /** The greatest {@link HappensBefore#distance} between two work-items that it holds. */
    final int reach;

    AtomicScope(int code, int reach) {
        this.code = code;
        this.reach = reach;
    }

    static AtomicScope of(SourcePoint atomic) {
        return ALL.get(atomic.size());
    }

    String spelling() {
        return "memory_scope_" + name().toLowerCase(Locale.ROOT);
    }
}
