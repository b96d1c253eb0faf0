package dev.cruller.frontend.types;

import dev.cruller.ir.KernelParameter;
import dev.cruller.ir.MemoryModel;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The type names and enumerators that every program starts with. */
public final class BuiltInTypes {
    /** {@code ndrange_t}, with the members that Clang gives it. */
    public static final StructType ND_RANGE = createRange();

    private static final Map<String, CType> TYPES = createTypes();

    private BuiltInTypes() {}

    /** The type of a one-word name such as {@code uint4}, {@code size_t} or {@code image2d_t}, which is read-only. */
    public static @Nullable CType named(String name) {
        return TYPES.get(name);
    }

    public static Set<String> names() {
        return TYPES.keySet();
    }

    /** The value of a {@code memory_order} or {@code memory_scope} enumerator, numbered as Clang does. */
    public static @Nullable Integer enumerator(String name) {
        return switch (name) {
            case "memory_order_relaxed" -> MemoryModel.RELAXED;
            case "memory_order_acquire" -> MemoryModel.ACQUIRE;
            case "memory_order_release" -> MemoryModel.RELEASE;
            case "memory_order_acq_rel" -> MemoryModel.ACQ_REL;
            case "memory_order_seq_cst" -> MemoryModel.SEQ_CST;
            case "memory_scope_work_item" -> MemoryModel.SCOPE_WORK_ITEM;
            case "memory_scope_sub_group" -> MemoryModel.SCOPE_SUB_GROUP;
            case "memory_scope_work_group" -> MemoryModel.SCOPE_WORK_GROUP;
            case "memory_scope_device" -> MemoryModel.SCOPE_DEVICE;
            case "memory_scope_all_svm_devices", "memory_scope_all_devices" -> MemoryModel.SCOPE_ALL_DEVICES;
            default -> null;
        };
    }

    private static Map<String, CType> createTypes() {
        Map<String, CType> types = new HashMap<>();
        types.put("void", VoidType.VOID);
        for (ScalarType scalar : ScalarType.values()) {
            types.put(scalar.toString(), scalar);
            if (scalar != ScalarType.BOOL) {
                for (int width : VectorType.WIDTHS) {
                    VectorType vector = VectorType.of(scalar, width);
                    types.put(vector.toString(), vector);
                }
            }
        }
        for (OpaqueType opaque : OpaqueType.values()) {
            types.put(opaque.toString(), opaque);
        }
        for (AtomicType atomic : AtomicType.values()) {
            types.put(atomic.toString(), atomic);
        }
        for (KernelParameter.Kind kind : KernelParameter.Kind.values()) {
            if (kind.isImage()) {
                ImageType image = new ImageType(kind, KernelParameter.AccessMode.READ_ONLY);
                types.put(image.name(), image);
            }
        }
        alias(types, ScalarType.ULONG, "size_t", "uintptr_t");
        alias(types, ScalarType.LONG, "ptrdiff_t", "intptr_t");
        alias(types, ScalarType.UINT, "cl_mem_fence_flags", "memory_order", "memory_scope");
        alias(types, ScalarType.INT, "kernel_enqueue_flags_t", "clk_profiling_info");
        alias(types, ND_RANGE, "ndrange_t");
        alias(types, AtomicType.INT, "atomic_flag");
        alias(types, AtomicType.ULONG, "atomic_size_t", "atomic_uintptr_t");
        alias(types, AtomicType.LONG, "atomic_ptrdiff_t", "atomic_intptr_t");
        return Collections.unmodifiableMap(types);
    }

    private static StructType createRange() {
        Qualified sizes = Qualified.of(new ArrayType(ScalarType.ULONG, 3));
        StructType range = new StructType("", false);
        range.nameByTypedef("ndrange_t");
        range.define(
                List.of(
                        new StructType.Field("workDimension", Qualified.of(ScalarType.UINT), Integer.BYTES),
                        new StructType.Field("globalWorkOffset", sizes, Long.BYTES),
                        new StructType.Field("globalWorkSize", sizes, Long.BYTES),
                        new StructType.Field("localWorkSize", sizes, Long.BYTES)),
                0);
        return range;
    }

    private static void alias(Map<String, CType> types, CType type, String... names) {
        for (String name : names) {
            types.put(name, type);
        }
    }
}
