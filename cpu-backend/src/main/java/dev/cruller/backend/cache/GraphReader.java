package dev.cruller.backend.cache;

import dev.cruller.backend.dispatch.Threads;
import dev.cruller.backend.hotspot.RawMemory;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.lang.reflect.Array;
import java.util.AbstractList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.RandomAccess;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Makes the objects again that this build's {@link GraphWriter} wrote. It trusts the bytes, so check them first. */
final class GraphReader {
    private static final StoredKind[] KINDS = StoredKind.values();

    /** A set or a map. It is filled last, since the hash codes of its keys depend on their fields. */
    private record Table(Object table, List<@Nullable Object> keys, List<@Nullable Object> values) {}

    /** The blocks of a function. A run that finds all its code in the cache never looks at them. */
    private static final class Body extends AbstractList<@Nullable Object> implements RandomAccess {
        final List<@Nullable Object> blocks = new ArrayList<>();
        volatile @Nullable GraphReader reader;

        Body(GraphReader reader) {
            this.reader = reader;
        }

        private List<@Nullable Object> blocks() {
            if (reader instanceof GraphReader unread) {
                // Built-in functions are compiled as they are named, which needs a compiler's stack.
                Threads.compile(unread::readBodies);
            }
            return blocks;
        }

        @Override
        public @Nullable Object get(int index) {
            return blocks().get(index);
        }

        @Override
        public int size() {
            return blocks().size();
        }
    }

    private final RawMemory memory = RawMemory.INSTANCE;
    private final ExternalReferences external;
    private final List<Object> objects;
    private final List<Class<?>> classes = new ArrayList<>();
    private final Queue<Object> unread = new ArrayDeque<>();
    private final List<Body> bodies = new ArrayList<>();
    private final byte[] bytes;
    private int position;
    private boolean startedBodies;

    private GraphReader(byte[] bytes, int start, ExternalReferences external) {
        this.bytes = bytes;
        this.position = start;
        this.external = external;
        objects = new ArrayList<>(external.objects());
    }

    static Object read(byte[] bytes, int start, ExternalReferences external) {
        GraphReader reader = new GraphReader(bytes, start, external);
        // The lock hands the reader's state to the thread that will read the bodies.
        synchronized (reader) {
            Object root = Objects.requireNonNull(reader.reference());
            reader.drain();
            return root;
        }
    }

    private synchronized GraphReader readBodies() {
        if (startedBodies && !bodies.isEmpty()) {
            throw new OutOfMemoryError("the program was cut short when it was read from the cache");
        }
        startedBodies = true;
        for (Body body : bodies) {
            unread.add(body.blocks);
        }
        drain();
        for (Body body : bodies) {
            body.reader = null;
        }
        bodies.clear();
        return this;
    }

    @SuppressWarnings("unchecked") // The collections were made here, for any objects.
    private void drain() {
        List<Table> tables = new ArrayList<>();
        while (unread.poll() instanceof Object object) {
            StoredClass stored = StoredClass.of(object.getClass());
            switch (stored.kind) {
                case FIELDS -> fields(object, stored);
                case LIST -> elements((ArrayList<@Nullable Object>) object);
                case ARRAY -> {
                    for (int i = 0, length = (int) number(); i < length; i++) {
                        ((@Nullable Object[]) object)[i] = reference();
                    }
                }
                case SET -> tables.add(new Table(object, elements(new ArrayList<>()), List.of()));
                default -> tables.add(new Table(object, elements(new ArrayList<>()), elements(new ArrayList<>())));
            }
        }
        for (Table each : tables.reversed()) {
            if (each.table() instanceof Collection) {
                ((Collection<@Nullable Object>) each.table()).addAll(each.keys());
            }
            for (int i = 0; i < each.values().size(); i++) {
                ((Map<@Nullable Object, @Nullable Object>) each.table())
                        .put(each.keys().get(i), each.values().get(i));
            }
        }
    }

    @SuppressWarnings("NonApiType") // Most lists are short, and must not get room for ten.
    private List<@Nullable Object> elements(ArrayList<@Nullable Object> list) {
        int length = (int) number();
        list.ensureCapacity(length);
        for (int i = 0; i < length; i++) {
            list.add(reference());
        }
        return list;
    }

    private void fields(Object object, StoredClass stored) {
        for (int i = 0; i < stored.offsets.length; i++) {
            Class<?> type = stored.types[i];
            long offset = stored.offsets[i];
            if (type == int.class || type == float.class) {
                memory.putInt(object, offset, (int) number());
            } else if (type == long.class || type == double.class) {
                memory.putLong(object, offset, number());
            } else if (type == boolean.class || type == byte.class) {
                memory.putByte(object, offset, (byte) number());
            } else if (type == short.class || type == char.class) {
                memory.putShort(object, offset, (short) number());
            } else {
                memory.putReference(object, offset, reference());
            }
        }
    }

    private @Nullable Object reference() {
        int code = (int) number();
        if (code == 0 || code % 2 == 1) {
            return code == 0 ? null : objects.get(code / 2);
        }
        int place = objects.size();
        objects.add(this);
        try {
            Object object = allocate(KINDS[code / 2 - 1]);
            objects.set(place, object);
            return object;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    @SuppressWarnings("unchecked") // The comparator is given the keys that it had.
    private Object allocate(StoredKind kind) throws ReflectiveOperationException {
        return switch (kind) {
            case TEXT -> text();
            case INTEGER -> Integer.valueOf((int) number());
            case LONG -> Long.valueOf(number());
            case BYTES -> block();
            case INTS -> ints();
            case INT_LIST -> IntArrayList.wrap(ints());
            case LONGS -> longs();
            case BITS -> BitSet.valueOf(longs());
            case CLASS -> type();
            case BUILT_IN -> external.library().overload(text(), (int) number());
            case CONSTANT -> StoredClass.valueOf(type().getDeclaredField(text()));
            case BODY -> {
                bodies.add(new Body(this));
                yield bodies.getLast();
            }
            case LIST -> toFill(new ArrayList<>());
            case SET -> toFill(new LinkedHashSet<>());
            case MAP -> toFill(new LinkedHashMap<>());
            case SORTED_MAP -> toFill(new TreeMap<>((Comparator<Object>) reference()));
            case ARRAY -> toFill(Array.newInstance(type(), (int) number()));
            case FIELDS -> toFill(memory.allocateInstance(type()));
        };
    }

    private Object toFill(Object object) {
        unread.add(object);
        return object;
    }

    private Class<?> type() throws ClassNotFoundException {
        int known = (int) number();
        if (known >= 0) {
            return classes.get(known);
        }
        classes.add(Class.forName(text()));
        return classes.getLast();
    }

    private String text() {
        char[] text = new char[(int) number()];
        for (int i = 0; i < text.length; i++) {
            text[i] = (char) number();
        }
        return new String(text);
    }

    private int[] ints() {
        int[] values = new int[(int) number()];
        for (int i = 0; i < values.length; i++) {
            values[i] = (int) number();
        }
        return values;
    }

    private long[] longs() {
        long[] values = new long[(int) number()];
        for (int i = 0; i < values.length; i++) {
            values[i] = number();
        }
        return values;
    }

    private byte[] block() {
        int length = (int) number();
        position += length;
        return Arrays.copyOfRange(bytes, position - length, position);
    }

    private long number() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes[position++];
            value |= (next & 0x7fL) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }
}
