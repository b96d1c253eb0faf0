package dev.cruller.spirv.lower;

import dev.cruller.ir.Detail;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import dev.cruller.spirv.read.ModuleLimits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Notes the bounds of the inner arrays that an access goes through. Only in unoptimised code is each index that of a
 * subscript in the source: an optimiser folds a walk over a whole object into one.
 */
final class InnerBounds {
    private final Map<Value, List<Subscripted>> byPointer = new HashMap<>();

    private record Subscripted(Detail.Bounds bounds, Value array, Value index) {}

    /** Passes on what is known of a pointer to a member or element of its target. */
    void inherit(Value whole, Value part) {
        if (byPointer.get(whole) instanceof List<Subscripted> known && known.size() < ModuleLimits.NESTING) {
            byPointer.put(part, known);
        }
    }

    void add(Value element, Detail.Bounds bounds, Value array, Value index) {
        List<Subscripted> all = new ArrayList<>(byPointer.getOrDefault(element, List.of()));
        all.add(new Subscripted(bounds, array, index));
        byPointer.put(element, all);
    }

    void beforeAccess(BodyBuilder out, Value pointer) {
        for (Subscripted each : byPointer.getOrDefault(pointer, List.of())) {
            out.emit(Op.BOUND, Type.VOID, each.bounds(), each.array(), each.index());
        }
    }
}
