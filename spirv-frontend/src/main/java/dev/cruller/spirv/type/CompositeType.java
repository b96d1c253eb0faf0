package dev.cruller.spirv.type;

import dev.cruller.spirv.read.ModuleLimits;
import java.util.ArrayList;
import java.util.List;

/** An array or a struct. Each declaration is a type of its own. */
public final class CompositeType implements SpirvType {
    private final String name;
    private final boolean isArray;
    /** For an array, the one type of its elements. */
    private final List<SpirvType> members;

    private final long count;
    private final long[] offsets;
    private final long[] scalarsBefore;
    /** The members that hold a scalar, so that a walk spends no time on the others. */
    private final List<Integer> filled = new ArrayList<>();

    private final long size;
    private final int alignment;
    private final long scalarCount;
    private final int depth;

    private CompositeType(String name, boolean isArray, List<SpirvType> members, long count, boolean isPacked) {
        this.name = name;
        this.isArray = isArray;
        this.members = members;
        this.count = count;
        offsets = new long[members.size()];
        scalarsBefore = new long[members.size()];
        long end = 0;
        long scalars = 0;
        int widest = 1;
        int deepest = 0;
        for (int i = 0; i < members.size(); i++) {
            SpirvType member = members.get(i);
            int aligned = isPacked ? 1 : member.alignment();
            offsets[i] = Math.ceilDiv(end, aligned) * aligned;
            scalarsBefore[i] = scalars;
            end = offsets[i] + member.size();
            scalars += member.scalarCount();
            widest = Math.max(widest, aligned);
            deepest = Math.max(deepest, member instanceof CompositeType inner ? inner.depth : 0);
            if (member.scalarCount() > 0) {
                filled.add(i);
            }
        }
        size = isArray ? end * count : Math.ceilDiv(end, widest) * widest;
        scalarCount = isArray ? scalars * count : scalars;
        alignment = widest;
        depth = deepest + 1;
    }

    /** The caller has checked that the size does not overflow. */
    public static CompositeType array(SpirvType element, long length) {
        return new CompositeType("array", true, List.of(element), length, false);
    }

    public static CompositeType struct(String name, List<SpirvType> members, boolean isPacked) {
        return new CompositeType(name, false, members, members.size(), isPacked);
    }

    public boolean isArray() {
        return isArray;
    }

    /** The number of members or elements. */
    public long count() {
        return count;
    }

    public SpirvType member(long index) {
        return members.get(isArray ? 0 : (int) index);
    }

    public long offset(long index) {
        return isArray ? index * member(0).size() : offsets[(int) index];
    }

    /** The place of a member's first scalar among those of the whole. */
    public long firstScalar(long index) {
        return isArray ? index * member(0).scalarCount() : scalarsBefore[(int) index];
    }

    boolean isTooDeep() {
        return depth > ModuleLimits.NESTING;
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public int alignment() {
        return alignment;
    }

    @Override
    public long scalarCount() {
        return scalarCount;
    }

    @Override
    public List<ScalarRun> runs() {
        List<ScalarRun> runs = new ArrayList<>();
        addRuns(this, 0, runs);
        return runs;
    }

    private static void addRuns(SpirvType type, long base, List<ScalarRun> runs) {
        if (!(type instanceof CompositeType composite)) {
            for (ScalarRun run : type.runs()) {
                runs.add(new ScalarRun(base + run.offset(), run.kind(), run.count()));
            }
        } else if (!composite.isArray) {
            for (int i : composite.filled) {
                addRuns(composite.member(i), base + composite.offset(i), runs);
            }
        } else if (composite.scalarCount > 0) {
            for (long i = 0; i < composite.count; i++) {
                addRuns(composite.member(i), base + composite.offset(i), runs);
            }
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
