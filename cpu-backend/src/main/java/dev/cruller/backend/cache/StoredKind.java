package dev.cruller.backend.cache;

import dev.cruller.ir.Function;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;

/** The ways in which an object is stored. Collections keep their order, but not their class. */
enum StoredKind {
    TEXT(String.class),
    INTEGER(Integer.class),
    LONG(Long.class),
    BYTES(byte[].class),
    INTS(int[].class),
    LONGS(long[].class),
    BITS(BitSet.class),
    INT_LIST(IntArrayList.class),
    CLASS(Class.class),
    LIST(ArrayList.class),
    /** The blocks of a function, which are read only when they are first needed. */
    BODY(List.class),
    SET(LinkedHashSet.class),
    MAP(LinkedHashMap.class),
    SORTED_MAP(TreeMap.class),
    /** A function of the built-in library, by its name. */
    BUILT_IN(Function.class),
    /** An enum's constant, or an object that a static field of its own class holds. It keeps its identity. */
    CONSTANT(Object.class),
    ARRAY(Object.class),
    /** One of Cruller's objects, with all its fields that are not transient. */
    FIELDS(Object.class);

    private final Class<?> readAs;

    StoredKind(Class<?> readAs) {
        this.readAs = readAs;
    }

    /** Whether an object that a field holds is still of the field's type once it has been read. */
    boolean fits(Class<?> field) {
        return readAs == Object.class || field.isAssignableFrom(readAs);
    }

    /** The kind for an object of a class, unless that object has one of its own. */
    static StoredKind of(Class<?> type) {
        for (StoredKind kind : List.of(TEXT, INTEGER, LONG, BYTES, INTS, LONGS, BITS, CLASS, SORTED_MAP)) {
            if (type == kind.readAs) {
                return kind;
            }
        }
        if (Enum.class.isAssignableFrom(type)) {
            return CONSTANT;
        }
        if (Object[].class.isAssignableFrom(type)) {
            return ARRAY;
        }
        if (List.class.isAssignableFrom(type)) {
            return IntList.class.isAssignableFrom(type) ? INT_LIST : LIST;
        }
        boolean isPlain = type.getPackageName().equals("java.util")
                && !SortedSet.class.isAssignableFrom(type)
                && type != IdentityHashMap.class;
        if (isPlain && Set.class.isAssignableFrom(type)) {
            return SET;
        }
        return isPlain && Map.class.isAssignableFrom(type) ? MAP : FIELDS;
    }
}
