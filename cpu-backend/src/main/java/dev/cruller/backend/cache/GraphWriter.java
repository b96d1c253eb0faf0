package dev.cruller.backend.cache;

import dev.cruller.backend.hotspot.RawMemory;
import dev.cruller.ir.Block;
import dev.cruller.ir.Function;
import dev.cruller.ir.Linkage;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Turns objects into bytes for {@link GraphReader}, without recursion.
 *
 * <p>A reference is zero for null, an odd number for an object that came earlier, or else the object's kind and what
 * it takes to allocate it. The contents of objects follow in the order in which they were first named. The bodies of
 * functions come after all else.
 */
final class GraphWriter {
    private final RawMemory memory = RawMemory.INSTANCE;
    private final @Nullable ExternalReferences external;
    private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>(256);
    private final Map<Class<?>, Integer> classes = new HashMap<>();
    private final Queue<Object> unwritten = new ArrayDeque<>();
    private final List<Object> bodies = new ArrayList<>();
    private boolean inBodies;
    private int count;
    private byte[] bytes = new byte[1024];
    private int size;

    private GraphWriter(@Nullable ExternalReferences external) {
        this.external = external;
    }

    /** @throws IllegalArgumentException if it reaches an object that cannot be stored */
    static byte[] graph(Object root, ExternalReferences external) {
        GraphWriter writer = new GraphWriter(external);
        for (Object known : external.objects()) {
            writer.numbers.put(known, writer.count++);
        }
        return writer.write(root);
    }

    /** For a value with no cycles: equal ones give equal bytes, whichever of their parts are one object. */
    static byte[] value(Object root) {
        return new GraphWriter(null).write(root);
    }

    private byte[] write(Object root) {
        reference(root, Object.class);
        drain();
        inBodies = true;
        unwritten.addAll(bodies);
        drain();
        return Arrays.copyOf(bytes, size);
    }

    private void drain() {
        while (unwritten.poll() instanceof Object object) {
            StoredClass stored = StoredClass.of(object.getClass());
            switch (stored.kind) {
                case FIELDS -> fields(object, stored);
                case ARRAY -> elements(Arrays.asList((Object[]) object));
                case MAP, SORTED_MAP -> {
                    elements(((Map<?, ?>) object).keySet());
                    elements(((Map<?, ?>) object).values());
                }
                default -> elements((Collection<?>) object);
            }
        }
    }

    private void elements(Collection<?> elements) {
        number(elements.size());
        for (Object element : elements) {
            reference(element, Object.class);
        }
    }

    private void fields(Object object, StoredClass stored) {
        for (int i = 0; i < stored.offsets.length; i++) {
            Class<?> type = stored.types[i];
            long offset = stored.offsets[i];
            if (type == int.class || type == float.class) {
                number(memory.getInt(object, offset));
            } else if (type == long.class || type == double.class) {
                number(memory.getLong(object, offset));
            } else if (type == boolean.class || type == byte.class) {
                number(memory.getByte(object, offset));
            } else if (type == short.class || type == char.class) {
                number(memory.getShort(object, offset));
            } else {
                reference(memory.getReference(object, offset), type);
            }
        }
    }

    private void reference(@Nullable Object object, Class<?> declared) {
        if (object == null) {
            number(0);
            return;
        }
        Integer known = external == null ? null : numbers.putIfAbsent(object, count);
        // A list is not read as its own class, so each field that holds it must take what it is read as.
        if (known != null && !(object instanceof Collection || object instanceof Map)) {
            number(2L * known + 1);
            return;
        }
        StoredClass stored = StoredClass.of(object.getClass());
        StoredKind kind = kindOf(object, stored);
        if (!kind.fits(declared)) {
            throw new IllegalArgumentException("cannot store a field of type " + declared.getName());
        }
        if (known != null) {
            number(2L * known + 1);
            return;
        }
        count++;
        number(2L * kind.ordinal() + 2);
        introduce(object, kind, stored);
    }

    private StoredKind kindOf(Object object, StoredClass stored) {
        if (stored.kind == StoredKind.LIST) {
            List<?> list = (List<?>) object;
            return !inBodies && !list.isEmpty() && list.getFirst() instanceof Block ? StoredKind.BODY : stored.kind;
        }
        if (object instanceof Function function
                && function.linkage() == Linkage.BUILT_IN
                && external != null
                && !external.library().nameOf(function).isEmpty()) {
            if (external.library().placeOf(function) < 0) {
                throw new IllegalArgumentException("cannot store a call of " + function);
            }
            return StoredKind.BUILT_IN;
        }
        return !stored.constants.isEmpty() && stored.constants.containsKey(object) ? StoredKind.CONSTANT : stored.kind;
    }

    @SuppressWarnings("NullAway") // Each kind has been chosen for what its case needs.
    private void introduce(Object object, StoredKind kind, StoredClass stored) {
        switch (kind) {
            case TEXT -> text((String) object);
            case INTEGER, LONG -> number(((Number) object).longValue());
            case BYTES -> block((byte[]) object);
            case INTS -> ints((int[]) object);
            case INT_LIST -> ints(((IntList) object).toIntArray());
            case LONGS -> longs((long[]) object);
            case BITS -> longs(((BitSet) object).toLongArray());
            case CLASS -> type((Class<?>) object);
            case BUILT_IN -> {
                text(external.library().nameOf((Function) object));
                number(external.library().placeOf((Function) object));
            }
            case CONSTANT -> {
                type(object instanceof Enum<?> constant ? constant.getDeclaringClass() : stored.type);
                text(object instanceof Enum<?> constant ? constant.name() : stored.constants.get(object));
            }
            case BODY -> bodies.add(object);
            case LIST, SET, MAP -> unwritten.add(object);
            case SORTED_MAP -> {
                reference(((TreeMap<?, ?>) object).comparator(), Object.class);
                unwritten.add(object);
            }
            case ARRAY -> {
                type(stored.type.componentType());
                number(((Object[]) object).length);
                unwritten.add(object);
            }
            case FIELDS -> {
                type(stored.type);
                unwritten.add(object);
            }
        }
    }

    private void type(Class<?> type) {
        Integer known = classes.putIfAbsent(type, classes.size());
        number(known == null ? -1 : known);
        if (known == null) {
            text(type.getName());
        }
    }

    private void text(String text) {
        number(text.length());
        for (int i = 0; i < text.length(); i++) {
            number(text.charAt(i));
        }
    }

    private void ints(int[] values) {
        number(values.length);
        for (int value : values) {
            number(value);
        }
    }

    private void longs(long[] values) {
        number(values.length);
        for (long value : values) {
            number(value);
        }
    }

    private void block(byte[] block) {
        number(block.length);
        reserve(block.length);
        System.arraycopy(block, 0, bytes, size, block.length);
        size += block.length;
    }

    /** Seven bits to a byte, lowest first. */
    private void number(long value) {
        reserve(10);
        long left = value;
        for (; (left & ~0x7fL) != 0; left >>>= 7) {
            bytes[size++] = (byte) (left | 0x80);
        }
        bytes[size++] = (byte) left;
    }

    private void reserve(int more) {
        if (more > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.addExact(Math.multiplyExact(size, 2), more));
        }
    }
}
