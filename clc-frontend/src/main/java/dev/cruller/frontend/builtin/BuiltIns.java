package dev.cruller.frontend.builtin;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The built-in functions that some source can see. Any thread may use it. */
public final class BuiltIns {
    private static final BuiltIns FOR_USERS = new BuiltIns(null);

    /** The library file whose source is looking, if it is not a user's. */
    private final @Nullable LibraryFile home;

    BuiltIns(@Nullable LibraryFile home) {
        this.home = home;
    }

    public static BuiltIns forUsers() {
        return FOR_USERS;
    }

    /** Whether a name is one that only the library's own source may call. */
    static boolean isHelper(String name) {
        return name.startsWith("__") && !isFromClang(name);
    }

    /** Whether a name has the form of Clang's own functions. */
    public static boolean isFromClang(String name) {
        return name.startsWith("__builtin_");
    }

    /** A helper that the index lists, for a call that the checker makes itself. */
    public static BuiltIn helper(String name) {
        return Objects.requireNonNull(Index.INSTANCE.fileOf(name))
                .overloads(name)
                .getFirst();
    }

    /** Every overload of a name, whether or not it is available. There are none if it names no built-in function. */
    public List<BuiltIn> overloads(String name) {
        if (isHelper(name)) {
            if (home == null) {
                return List.of();
            }
            List<BuiltIn> own = home.overloads(name);
            if (!own.isEmpty()) {
                return own;
            }
        }
        return forCompiler(name);
    }

    /** Every overload of a name in the index, which may be that of a helper. */
    public static List<BuiltIn> forCompiler(String name) {
        LibraryFile file = Index.INSTANCE.fileOf(name);
        return file == null ? List.of() : file.overloads(name);
    }
}
