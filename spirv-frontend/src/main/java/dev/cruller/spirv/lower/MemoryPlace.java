package dev.cruller.spirv.lower;

import dev.cruller.ir.Detail;
import dev.cruller.ir.Space;
import dev.cruller.ir.Value;
import dev.cruller.spirv.type.ScalarKind;
import dev.cruller.spirv.type.SpirvType;
import dev.cruller.spirv.type.SpirvType.Numeric;
import dev.cruller.spirv.type.SpirvType.ScalarRun;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** A pointer, with what is known about the accesses through it. */
record MemoryPlace(Value pointer, Space space, int alignment, boolean isVolatile) {
    static MemoryPlace of(Value pointer, Space space, SpirvType type) {
        return new MemoryPlace(pointer, space, type.alignment(), false);
    }

    List<Value> read(BodyBuilder out, List<ScalarRun> runs) {
        List<Value> scalars = new ArrayList<>();
        for (ScalarRun run : runs) {
            for (Value loaded : out.load(access(run), out.offset(pointer, run.offset()))) {
                scalars.add(run.kind() == ScalarKind.BOOL ? out.narrow(loaded, ScalarKind.BOOL) : loaded);
            }
        }
        return scalars;
    }

    void write(BodyBuilder out, List<ScalarRun> runs, List<Value> scalars) {
        Iterator<Value> rest = scalars.iterator();
        for (ScalarRun run : runs) {
            out.store(
                    access(run),
                    out.offset(pointer, run.offset()),
                    out.each(run.count(), _ -> out.withoutTruth(rest.next())));
        }
    }

    private Detail.Access access(ScalarRun run) {
        long natural = new Numeric(run.kind(), run.count()).size();
        int promised = (int) Long.lowestOneBit(alignment | natural | run.offset());
        return new Detail.Access(run.kind().element(), run.count(), space, promised, isVolatile);
    }
}
