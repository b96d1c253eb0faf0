package dev.cruller.frontend.types;

import dev.cruller.frontend.ir.KernelParameter;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The type names and enumerators that every program starts with. */
public final class BuiltInTypes {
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
            case "memory_order_relaxed", "memory_scope_work_item" -> 0;
            case "memory_scope_work_group" -> 1;
            case "memory_order_acquire", "memory_scope_device" -> 2;
            case "memory_order_release", "memory_scope_all_svm_devices", "memory_scope_all_devices" -> 3;
            case "memory_order_acq_rel", "memory_scope_sub_group" -> 4;
            case "memory_order_seq_cst" -> 5;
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
        alias(types, AtomicType.INT, "atomic_flag");
        alias(types, AtomicType.ULONG, "atomic_size_t", "atomic_uintptr_t");
        alias(types, AtomicType.LONG, "atomic_ptrdiff_t", "atomic_intptr_t");
        return Collections.unmodifiableMap(types);
    }

    private static void alias(Map<String, CType> types, CType type, String... names) {
        for (String name : names) {
            types.put(name, type);
        }
    }
}
