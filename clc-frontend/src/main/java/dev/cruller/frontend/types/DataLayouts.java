package dev.cruller.frontend.types;

import dev.cruller.frontend.ir.DataLayout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Describes how types lie in memory, and each struct only once. */
public final class DataLayouts {
    private final Map<StructType, DataLayout> layouts = new HashMap<>();

    public DataLayout of(CType type) {
        if (type instanceof ArrayType array) {
            return new DataLayout.Array(of(array.element()), Math.max(0, array.length()));
        }
        if (type instanceof StructType struct) {
            return of(struct);
        }
        if (type instanceof VectorType vector) {
            return new DataLayout.Vector(of(vector.component()), vector.width());
        }
        if (type instanceof AtomicType atomic) {
            return of(atomic.value());
        }
        if (type instanceof OpaqueType opaque) {
            return of(opaque.representation());
        }
        return type instanceof ScalarType scalar ? of(scalar) : DataLayout.Scalar.ADDRESS;
    }

    private static DataLayout.Scalar of(ScalarType scalar) {
        return scalar == ScalarType.BOOL ? DataLayout.Scalar.UCHAR : DataLayout.Scalar.valueOf(scalar.name());
    }

    private DataLayout of(StructType struct) {
        DataLayout layout = layouts.get(struct);
        if (layout == null) {
            List<DataLayout.Field> fields = new ArrayList<>();
            addFields(struct, 0, fields);
            layout = new DataLayout.Struct(struct.toString(), List.copyOf(fields), struct.size(), struct.alignment());
            layouts.put(struct, layout);
        }
        return layout;
    }

    private void addFields(StructType struct, long base, List<DataLayout.Field> fields) {
        for (StructType.Member member : struct.members()) {
            CType type = member.type().type();
            if (member.name().isEmpty()) {
                addFields((StructType) type, base + member.offset(), fields);
            } else {
                fields.add(new DataLayout.Field(member.name(), base + member.offset(), of(type)));
            }
        }
    }
}
