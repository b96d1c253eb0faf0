package dev.cruller;

import dev.cruller.ir.DataLayout;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A record as a struct or union, matched by name, or as a vector, matched by position. */
final class RecordCodec implements Codec {
    private record Component(Method accessor, long offset, Codec codec) {}

    private final Class<?> type;
    private final Constructor<?> constructor;
    private final List<Component> components = new ArrayList<>();

    /** The fields are those of the record's components, in their order. */
    private RecordCodec(Class<?> type, List<DataLayout.Field> fields) {
        this.type = type;
        RecordComponent[] declared = type.getRecordComponents();
        Class<?>[] types = new Class<?>[declared.length];
        for (int i = 0; i < declared.length; i++) {
            types[i] = declared[i].getType();
            Codec codec =
                    Codec.of(types[i], fields.get(i).layout(), type.getSimpleName() + "." + declared[i].getName());
            components.add(new Component(
                    opened(type, declared[i].getAccessor()), fields.get(i).offset(), codec));
        }
        try {
            constructor = opened(type, type.getDeclaredConstructor(types));
        } catch (NoSuchMethodException e) {
            throw new LinkageError("a record has no canonical constructor", e);
        }
    }

    static RecordCodec ofVector(Class<?> type, DataLayout.Vector vector) {
        if (type.getRecordComponents().length != vector.width()) {
            throw Codec.mismatch("record " + type.getSimpleName() + " must have " + vector.width()
                    + " components to stand for " + Codec.spell(vector));
        }
        List<DataLayout.Field> lanes = new ArrayList<>();
        for (int i = 0; i < vector.width(); i++) {
            lanes.add(new DataLayout.Field("", i * vector.component().size(), vector.component()));
        }
        return new RecordCodec(type, lanes);
    }

    static RecordCodec ofStruct(Class<?> type, DataLayout.Struct struct) {
        List<DataLayout.Field> members = members(struct, 0);
        List<DataLayout.Field> matched = new ArrayList<>();
        for (RecordComponent component : type.getRecordComponents()) {
            DataLayout.Field member = find(members, component.getName());
            if (member == null) {
                throw Codec.mismatch("record " + type.getSimpleName() + " has a component '" + component.getName()
                        + "', but the members of " + Codec.spell(struct) + " are "
                        + members.stream().map(DataLayout.Field::name).collect(Collectors.joining(", ")));
            }
            if (overlaps(member, matched)) {
                throw Codec.mismatch("record " + type.getSimpleName() + " has two components for the memory of '"
                        + member.name() + "'; name only one member of a union");
            }
            matched.add(member);
        }
        for (DataLayout.Field member : members) {
            if (member.layout().size() > 0 && !overlaps(member, matched)) {
                throw Codec.mismatch("record " + type.getSimpleName() + " has no component for member '" + member.name()
                        + "' of " + Codec.spell(struct));
            }
        }
        return new RecordCodec(type, matched);
    }

    @Override
    public void write(MemorySegment memory, long offset, @Nullable Object value) {
        if (value == null) {
            throw Codec.mismatch(Values.withArticle(type) + " is null");
        }
        try {
            for (Component component : components) {
                component
                        .codec()
                        .write(
                                memory,
                                offset + component.offset(),
                                component.accessor().invoke(value));
            }
        } catch (ReflectiveOperationException e) {
            throw failure(e);
        }
    }

    @Override
    public Object read(MemorySegment memory, long offset) {
        Object[] values = new Object[components.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = components
                    .get(i)
                    .codec()
                    .read(memory, offset + components.get(i).offset());
        }
        try {
            return constructor.newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw failure(e);
        }
    }

    /** The members of an anonymous struct or union count as its parent's. */
    private static List<DataLayout.Field> members(DataLayout.Struct struct, long base) {
        List<DataLayout.Field> members = new ArrayList<>();
        for (DataLayout.Field field : struct.fields()) {
            if (field.name().isEmpty() && field.layout() instanceof DataLayout.Struct inner) {
                members.addAll(members(inner, base + field.offset()));
            } else {
                members.add(new DataLayout.Field(field.name(), base + field.offset(), field.layout()));
            }
        }
        return members;
    }

    /** The member of that name or else, since Java writes {@code max_speed} as {@code maxSpeed}, one like it. */
    private static DataLayout.@Nullable Field find(List<DataLayout.Field> members, String name) {
        DataLayout.Field alike = null;
        for (DataLayout.Field member : members) {
            if (member.name().equals(name)) {
                return member;
            }
            if (member.name().replace("_", "").equalsIgnoreCase(name.replace("_", ""))) {
                alike = member;
            }
        }
        return alike;
    }

    private static boolean overlaps(DataLayout.Field member, List<DataLayout.Field> others) {
        for (DataLayout.Field other : others) {
            if (member.offset() < other.offset() + other.layout().size()
                    && other.offset() < member.offset() + member.layout().size()) {
                return true;
            }
        }
        return false;
    }

    private static <T extends AccessibleObject> T opened(Class<?> type, T member) {
        if (!member.trySetAccessible()) {
            throw Codec.mismatch("record " + type.getName()
                    + " must be public in an exported package, or its package must be open to dev.cruller");
        }
        return member;
    }

    private static RuntimeException failure(ReflectiveOperationException e) {
        return e.getCause() instanceof RuntimeException thrownByRecord ? thrownByRecord : new IllegalStateException(e);
    }
}
