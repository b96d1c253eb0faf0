package dev.cruller.frontend.types;

import dev.cruller.ir.DataLayout;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Describes how types lie in memory, and each struct only once. */
public final class DataLayouts {
    private final Map<StructType, DataLayout> layouts = new HashMap<>();

    private final boolean followsPointers;

    /** A target waits until no struct is half described, since it may be one of those. */
    private final Deque<Map.Entry<DataLayout.Pointer, CType>> targets = new ArrayDeque<>();

    /** Unless it follows pointers, each is a mere address, as the host sees it. */
    public DataLayouts(boolean followsPointers) {
        this.followsPointers = followsPointers;
    }

    public DataLayout of(CType type) {
        DataLayout layout = describe(type);
        while (!targets.isEmpty()) {
            Map.Entry<DataLayout.Pointer, CType> next = targets.remove();
            next.getKey().setTarget(describe(next.getValue()));
        }
        return layout;
    }

    private DataLayout describe(CType type) {
        if (followsPointers && type instanceof PointerType source) {
            DataLayout.Pointer pointer = new DataLayout.Pointer(source.space());
            if (source.pointee() != VoidType.VOID && source.pointee().isComplete()) {
                targets.add(Map.entry(pointer, source.pointee()));
            }
            return pointer;
        }
        if (type instanceof ArrayType array) {
            return new DataLayout.Array(describe(array.element()), Math.max(0, array.length()));
        }
        if (type instanceof StructType struct) {
            return ofStruct(struct);
        }
        if (type instanceof VectorType vector) {
            return new DataLayout.Vector(scalar(vector.component()), vector.width());
        }
        if (type instanceof AtomicType atomic) {
            return scalar(atomic.value());
        }
        if (type instanceof OpaqueType opaque) {
            return scalar(opaque.representation());
        }
        return type instanceof ScalarType scalar ? scalar(scalar) : DataLayout.Scalar.ADDRESS;
    }

    public static DataLayout.Scalar scalar(ScalarType scalar) {
        return scalar == ScalarType.BOOL ? DataLayout.Scalar.UCHAR : DataLayout.Scalar.valueOf(scalar.name());
    }

    private DataLayout ofStruct(StructType struct) {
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
                fields.add(new DataLayout.Field(member.name(), base + member.offset(), describe(type)));
            }
        }
    }
}
