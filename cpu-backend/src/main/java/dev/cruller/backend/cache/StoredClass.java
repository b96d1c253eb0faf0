package dev.cruller.backend.cache;

import dev.cruller.backend.hotspot.RawMemory;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** How the objects of one class are stored, and where their fields lie. Reflection would be too slow in a young JVM. */
final class StoredClass {
    private static final Map<Class<?>, StoredClass> KNOWN = new ConcurrentHashMap<>();

    final Class<?> type;
    final StoredKind kind;
    final Class<?>[] types;
    final long[] offsets;

    /** The names of the static fields that hold objects of this very class. */
    final IdentityHashMap<Object, String> constants = new IdentityHashMap<>();

    private StoredClass(Class<?> type) {
        this.type = type;
        kind = StoredKind.of(type);
        List<Field> fields = kind == StoredKind.FIELDS ? survey() : List.of();
        types = new Class<?>[fields.size()];
        offsets = new long[fields.size()];
        for (int i = 0; i < offsets.length; i++) {
            types[i] = fields.get(i).getType();
            offsets[i] = RawMemory.INSTANCE.objectFieldOffset(fields.get(i));
        }
    }

    /** @throws IllegalArgumentException if its objects cannot be stored */
    static StoredClass of(Class<?> type) {
        return KNOWN.computeIfAbsent(type, StoredClass::new);
    }

    private List<Field> survey() {
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner = type; owner != Object.class && owner != Record.class; owner = owner.getSuperclass()) {
            if (owner.isHidden() || !owner.getName().startsWith("dev.cruller.")) {
                throw new IllegalArgumentException("cannot store a " + type.getName());
            }
            for (Field field : owner.getDeclaredFields()) {
                int flags = field.getModifiers();
                if (!Modifier.isStatic(flags) && !Modifier.isTransient(flags)) {
                    fields.add(field);
                } else if (Modifier.isStatic(flags)
                        && owner == type
                        && field.getType().isAssignableFrom(type)) {
                    constants.put(valueOf(field), field.getName());
                }
            }
        }
        fields.sort((a, b) -> a.getName().compareTo(b.getName()));
        return fields;
    }

    /** The value of a static field, whose class has been initialised. */
    static Object valueOf(Field field) {
        RawMemory memory = RawMemory.INSTANCE;
        return Objects.requireNonNull(
                memory.getReference(memory.staticFieldBase(field), memory.staticFieldOffset(field)));
    }
}
