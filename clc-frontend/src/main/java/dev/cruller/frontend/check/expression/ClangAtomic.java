package dev.cruller.frontend.check.expression;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the name of one of Clang's atomic functions says.
 *
 * @param operation what the name of the library's function ends with, such as {@code fetch_add}
 */
record ClangAtomic(Family family, Form form, String operation) {
    private static final Set<String> ARITHMETIC = Set.of("add", "sub", "and", "or", "xor", "nand", "min", "max");

    /** The families differ in what the object is, and in how they give the order and the scope. */
    enum Family {
        /** A plain object, and an order. */
        GNU("__atomic_"),
        /** The same, and one of the {@code __MEMORY_SCOPE_} macros. */
        SCOPED("__scoped_atomic_"),
        /** An object of an atomic type, and an order. */
        C11("__c11_atomic_"),
        /** The same, and a {@code memory_scope}. */
        OPENCL("__opencl_atomic_"),
        /** A plain object, which is used sequentially consistent across the device. */
        SYNC("__sync_");

        private final String prefix;

        Family(String prefix) {
            this.prefix = prefix;
        }

        boolean takesAtomicType() {
            return this == C11 || this == OPENCL;
        }

        boolean takesScope() {
            return this == SCOPED || this == OPENCL;
        }
    }

    /** The arguments that come before the orders. */
    enum Form {
        /** The object. */
        LOAD(1, 1),
        /** The object and a value. */
        UPDATE(2, 1),
        INITIALIZE(2, 0),
        /** The object, the expected value and the new one. */
        SWAP_IF(3, 1),
        /** The object, where the expected value lies, and the new one. */
        COMPARE(3, 2),
        /** The same, and whether it may fail without cause. */
        COMPARE_N(4, 2),
        /** This and the next three take all values through pointers. */
        LOAD_TO(2, 1),
        STORE_FROM(2, 1),
        EXCHANGE_THROUGH(3, 1),
        COMPARE_THROUGH(4, 2),
        /** Any pointer, whose first byte is the flag. */
        SET_FLAG(1, 1),
        CLEAR_FLAG(1, 1),
        /** The object, which becomes zero. */
        RELEASE(1, 1),
        THREAD_FENCE(0, 1),
        SIGNAL_FENCE(0, 1),
        /** A size, and in the GNU family a pointer. */
        LOCK_FREE(1, 0);

        final int operands;
        final int orders;

        Form(int operands, int orders) {
            this.operands = operands;
            this.orders = orders;
        }
    }

    /** Null if the name is that of no such function. */
    static @Nullable ClangAtomic named(String name) {
        for (Family family : name.startsWith("__") ? List.of(Family.values()) : List.<Family>of()) {
            if (name.startsWith(family.prefix)) {
                String stem = name.substring(family.prefix.length());
                return switch (family) {
                    case GNU, SCOPED -> gnu(family, stem);
                    case C11, OPENCL -> c11(family, stem);
                    case SYNC -> sync(stem.replaceFirst("_[1248]$", ""));
                };
            }
        }
        return null;
    }

    private static @Nullable ClangAtomic gnu(Family family, String stem) {
        return switch (stem) {
            case "load_n" -> new ClangAtomic(family, Form.LOAD, "load");
            case "store_n" -> new ClangAtomic(family, Form.UPDATE, "store");
            case "exchange_n" -> new ClangAtomic(family, Form.UPDATE, "exchange");
            case "compare_exchange_n" -> new ClangAtomic(family, Form.COMPARE_N, "compare_exchange");
            case "load" -> new ClangAtomic(family, Form.LOAD_TO, stem);
            case "store" -> new ClangAtomic(family, Form.STORE_FROM, stem);
            case "exchange" -> new ClangAtomic(family, Form.EXCHANGE_THROUGH, stem);
            case "compare_exchange" -> new ClangAtomic(family, Form.COMPARE_THROUGH, stem);
            case "thread_fence" -> new ClangAtomic(family, Form.THREAD_FENCE, "fence");
            case "signal_fence" -> only(Family.GNU, family, Form.SIGNAL_FENCE, "fence");
            case "test_and_set" -> only(Family.GNU, family, Form.SET_FLAG, "exchange");
            case "clear" -> only(Family.GNU, family, Form.CLEAR_FLAG, "store");
            case "always_lock_free", "is_lock_free" -> only(Family.GNU, family, Form.LOCK_FREE, "");
            default ->
                isArithmetic("fetch_", stem, "") || isArithmetic("", stem, "_fetch")
                        ? new ClangAtomic(family, Form.UPDATE, stem)
                        : null;
        };
    }

    private static @Nullable ClangAtomic c11(Family family, String stem) {
        return switch (stem) {
            case "init" -> new ClangAtomic(family, Form.INITIALIZE, stem);
            case "load" -> new ClangAtomic(family, Form.LOAD, stem);
            case "store", "exchange" -> new ClangAtomic(family, Form.UPDATE, stem);
            case "compare_exchange_strong", "compare_exchange_weak" ->
                new ClangAtomic(family, Form.COMPARE, "compare_exchange");
            case "fetch_nand" -> only(Family.C11, family, Form.UPDATE, stem);
            case "thread_fence" -> only(Family.C11, family, Form.THREAD_FENCE, "fence");
            case "signal_fence" -> only(Family.C11, family, Form.SIGNAL_FENCE, "fence");
            case "is_lock_free" -> only(Family.C11, family, Form.LOCK_FREE, "");
            default -> isArithmetic("fetch_", stem, "") ? new ClangAtomic(family, Form.UPDATE, stem) : null;
        };
    }

    private static @Nullable ClangAtomic sync(String stem) {
        return switch (stem) {
            case "swap", "lock_test_and_set" -> new ClangAtomic(Family.SYNC, Form.UPDATE, "exchange");
            case "lock_release" -> new ClangAtomic(Family.SYNC, Form.RELEASE, "store");
            case "val_compare_and_swap" -> new ClangAtomic(Family.SYNC, Form.SWAP_IF, "swap_if");
            case "bool_compare_and_swap" -> new ClangAtomic(Family.SYNC, Form.SWAP_IF, "swaps_if");
            case "synchronize" -> new ClangAtomic(Family.SYNC, Form.THREAD_FENCE, "fence");
            case "fetch_and_umin" -> new ClangAtomic(Family.SYNC, Form.UPDATE, "fetch_umin");
            case "fetch_and_umax" -> new ClangAtomic(Family.SYNC, Form.UPDATE, "fetch_umax");
            case "min_and_fetch", "max_and_fetch" -> null;
            default ->
                isArithmetic("fetch_and_", stem, "") || isArithmetic("", stem, "_and_fetch")
                        ? new ClangAtomic(Family.SYNC, Form.UPDATE, stem.replaceFirst("_and_", "_"))
                        : null;
        };
    }

    private static @Nullable ClangAtomic only(Family owner, Family family, Form form, String operation) {
        return family == owner ? new ClangAtomic(family, form, operation) : null;
    }

    private static boolean isArithmetic(String before, String stem, String after) {
        return stem.startsWith(before)
                && stem.endsWith(after)
                && ARITHMETIC.contains(stem.substring(before.length(), stem.length() - after.length()));
    }

    /** The arithmetic that it does, such as {@code add}; empty if it only moves bits. */
    String arithmetic() {
        return operation.contains("fetch") ? operation.replace("fetch", "").replace("_", "") : "";
    }

    int orderCount() {
        return family == Family.SYNC ? 0 : form.orders;
    }

    boolean hasScope() {
        return family.takesScope() && form.orders > 0;
    }

    int argumentCount() {
        boolean hasPointer = form == Form.LOCK_FREE && family == Family.GNU;
        return form.operands + orderCount() + (hasScope() || hasPointer ? 1 : 0);
    }
}
