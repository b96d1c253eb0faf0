package dev.cruller.frontend.preprocess;

/** What the later stages know, which {@code __has_builtin} and {@code __has_attribute} ask about. */
public interface KnownNames {
    /** For source that asks no such questions. */
    KnownNames NONE = new KnownNames() {};

    default boolean isBuiltIn(String name) {
        return false;
    }

    default boolean isAttribute(String name) {
        return false;
    }
}
