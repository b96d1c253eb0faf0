package dev.cruller.frontend.check;

import dev.cruller.frontend.ir.Location;
import dev.cruller.frontend.options.Dialect;
import dev.cruller.frontend.options.LanguageVersion;
import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.types.AtomicType;
import dev.cruller.frontend.types.BuiltInTypes;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.OpaqueType;
import dev.cruller.frontend.types.Qualified;
import dev.cruller.frontend.types.ScalarType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names in sight. The predeclared ones lie outside file scope, so a program may declare them again. */
final class Scopes {
    private final Dialect dialect;
    private final List<Scope> open = new ArrayList<>(List.of(new Scope()));

    /** A struct or a union, or an enum as its integer type. */
    record Tag(String keyword, CType type, boolean isDefined, Location location) {}

    private static final class Scope {
        final Map<String, Binding> names = new HashMap<>();
        final Map<String, Tag> tags = new HashMap<>();
    }

    Scopes(Dialect dialect) {
        this.dialect = dialect;
    }

    static @Nullable CType predeclaredType(String name, Dialect dialect) {
        CType type = BuiltInTypes.named(name);
        boolean isFromVersion2 =
                type instanceof AtomicType || type == OpaqueType.RESERVE_ID || name.startsWith("memory_");
        return isFromVersion2 && !dialect.version().isAtLeast(LanguageVersion.CL_2_0) ? null : type;
    }

    void enter() {
        open.add(new Scope());
    }

    void leave() {
        open.removeLast();
    }

    boolean isAtFileScope() {
        return open.size() == 1;
    }

    boolean isInOutermostBlock() {
        return open.size() == 2;
    }

    void bind(String name, Binding binding) {
        open.getLast().names.put(name, binding);
    }

    @Nullable
    Binding findHere(String name) {
        return open.getLast().names.get(name);
    }

    @Nullable
    Binding find(String name) {
        for (int i = open.size() - 1; i >= 0; i--) {
            Binding binding = open.get(i).names.get(name);
            if (binding != null) {
                return binding;
            }
        }
        CType type = predeclaredType(name, dialect);
        if (type != null) {
            boolean isHostSized = type.isInteger() && name.endsWith("_t");
            return new Binding.Typedef(Qualified.of(type), isHostSized, Location.NONE);
        }
        Integer value = dialect.version().isAtLeast(LanguageVersion.CL_2_0) ? BuiltInTypes.enumerator(name) : null;
        return value == null ? null : new Binding.Enumerator(new Expr.IntLiteral(value, ScalarType.INT), Location.NONE);
    }

    void bindTag(String name, Tag tag) {
        open.getLast().tags.put(name, tag);
    }

    @Nullable
    Tag findTagHere(String name) {
        return open.getLast().tags.get(name);
    }

    @Nullable
    Tag findTag(String name) {
        for (int i = open.size() - 1; i >= 0; i--) {
            Tag tag = open.get(i).tags.get(name);
            if (tag != null) {
                return tag;
            }
        }
        return null;
    }
}
