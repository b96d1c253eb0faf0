package dev.cruller.backend.jvm;

import dev.cruller.backend.hotspot.Internals;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Class files, which are loaded when first wanted. They have a class loader of their own, so that they unload together. */
public final class AssembledClasses<T> {
    private static final class Loader extends ClassLoader {
        Loader(ClassLoader parent) {
            super(parent);
        }

        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    private final Class<T> base;
    private final List<byte[]> classes;
    private final List<Class<?>> linked;
    private final boolean usesInternals;
    private transient volatile @Nullable T instance;

    AssembledClasses(Class<T> base, List<byte[]> classes, List<Class<?>> linked, boolean usesInternals) {
        this.base = base;
        this.classes = classes;
        this.linked = linked;
        this.usesInternals = usesInternals;
    }

    /** The size of the class files. */
    public int bytes() {
        return classes.stream().mapToInt(file -> file.length).sum();
    }

    /** The one instance of the first class. */
    public T instance() {
        T known = instance;
        return known != null ? known : load();
    }

    private synchronized T load() {
        if (instance != null) {
            return instance;
        }
        Loader loader = new Loader(usesInternals ? Internals.loader() : base.getClassLoader());
        if (usesInternals) {
            Internals.exportTo(loader.getUnnamedModule());
        }
        for (Class<?> type : linked) {
            type.getModule().addExports(type.getPackageName(), loader.getUnnamedModule());
        }
        Class<?> first = loader.define(classes.getFirst());
        classes.subList(1, classes.size()).forEach(loader::define);
        try {
            T made = base.cast(first.getConstructor().newInstance());
            instance = made;
            return made;
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot instantiate " + first.getName(), e);
        }
    }
}
