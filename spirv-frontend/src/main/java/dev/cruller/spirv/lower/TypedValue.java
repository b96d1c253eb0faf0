package dev.cruller.spirv.lower;

import dev.cruller.ir.Value;
import dev.cruller.spirv.type.SpirvType;
import java.util.List;

/** What an id stands for: one IR value for each scalar of its type. */
record TypedValue<T extends SpirvType>(T type, List<Value> scalars) {
    Value only() {
        return scalars.getFirst();
    }

    Value get(int index) {
        return scalars.get(index);
    }
}
