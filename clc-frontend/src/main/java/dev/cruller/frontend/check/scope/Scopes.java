package dev.cruller.frontend.check.scope;

import dev.cruller.frontend.options.Dialect;
import dev.cruller.frontend.options.LanguageVersion;
import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.typed.ObjectSymbol;
import dev.cruller.frontend.types.AtomicType;
import dev.cruller.frontend.types.BuiltInTypes;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.OpaqueType;
import dev.cruller.frontend.types.Qualified;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.ir.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names in sight. The predeclared ones lie outside file scope, so a program may declare them again. */
public final class Scopes {
    private final Dialect dialect;
    private final List<Scope> open = new ArrayList<>(List.of(new Scope()));

    /** A struct or a union, or an enum as its integer type. */
    public record Tag(String keyword, CType type, boolean isDefined, Location location) {}

    private static final class Scope {
        final Map<String, NameBinding> names = new HashMap<>();
        final Map<String, Tag> tags = new HashMap<>();

        @Nullable
        ObjectSymbol lastVariable;
    }

    public Scopes(Dialect dialect) {
        this.dialect = dialect;
    }

    public static @Nullable CType predeclaredType(String name, Dialect dialect) {
        CType type = BuiltInTypes.named(name);
        if (type == OpaqueType.QUEUE
                || type == OpaqueType.DEVICE_EVENT
                || name.equals("ndrange_t")
                || name.equals("kernel_enqueue_flags_t")
                || name.equals("clk_profiling_info")) {
            return dialect.has(Expr.BlockValue.FEATURE) ? type : null;
        }
        boolean isFromVersion2 =
                type instanceof AtomicType || type == OpaqueType.RESERVE_ID || name.startsWith("memory_");
        return isFromVersion2 && !dialect.version().isAtLeast(LanguageVersion.CL_2_0) ? null : type;
    }

    public void enter() {
        Scope inner = new Scope();
        inner.lastVariable = lastVariable();
        open.add(inner);
    }

    /** Starts a function inside another, whose chain of variables ends with one of its own. */
    public void enterFunction(ObjectSymbol outermost) {
        enter();
        open.getLast().lastVariable = outermost;
    }

    /** The number of the innermost scope; zero at file scope. */
    public int depth() {
        return open.size() - 1;
    }

    /** The number of the scope that declares a name in sight. */
    public int depthOf(String name) {
        int depth = depth();
        while (depth > 0 && !open.get(depth).names.containsKey(name)) {
            depth--;
        }
        return depth;
    }

    public void leave() {
        open.removeLast();
    }

    public boolean isAtFileScope() {
        return open.size() == 1;
    }

    public boolean isInOutermostBlock() {
        return open.size() == 2;
    }

    public void bind(String name, NameBinding binding) {
        open.getLast().names.put(name, binding);
        if (binding instanceof NameBinding.Storage storage && !storage.symbol().isStatic()) {
            storage.symbol().setOuter(lastVariable());
            open.getLast().lastVariable = storage.symbol();
        }
    }

    /** The last declared of the private and local variables in sight. */
    public @Nullable ObjectSymbol lastVariable() {
        return open.getLast().lastVariable;
    }

    public @Nullable NameBinding findHere(String name) {
        return open.getLast().names.get(name);
    }

    public @Nullable NameBinding find(String name) {
        for (int i = open.size() - 1; i >= 0; i--) {
            NameBinding binding = open.get(i).names.get(name);
            if (binding != null) {
                return binding;
            }
        }
        CType type = predeclaredType(name, dialect);
        if (type != null) {
            boolean isHostSized = type.isInteger() && type.size() == Long.BYTES && name.endsWith("_t");
            return new NameBinding.Typedef(Qualified.of(type), isHostSized, Location.NONE);
        }
        Integer value = dialect.version().isAtLeast(LanguageVersion.CL_2_0) ? BuiltInTypes.enumerator(name) : null;
        return value == null
                ? null
                : new NameBinding.Enumerator(new Expr.IntLiteral(value, ScalarType.INT), Location.NONE);
    }

    public void bindTag(String name, Tag tag) {
        open.getLast().tags.put(name, tag);
    }

    public @Nullable Tag findTagHere(String name) {
        return open.getLast().tags.get(name);
    }

    public @Nullable Tag findTag(String name) {
        for (int i = open.size() - 1; i >= 0; i--) {
            Tag tag = open.get(i).tags.get(name);
            if (tag != null) {
                return tag;
            }
        }
        return null;
    }
}
