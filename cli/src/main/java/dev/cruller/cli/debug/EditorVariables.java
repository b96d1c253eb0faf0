package dev.cruller.cli.debug;

import dev.cruller.runtime.debug.value.Datum;
import dev.cruller.runtime.debug.value.DebugException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import org.eclipse.lsp4j.debug.Scope;
import org.eclipse.lsp4j.debug.ValueFormat;
import org.eclipse.lsp4j.debug.Variable;
import org.eclipse.lsp4j.debug.VariablesArguments;
import org.eclipse.lsp4j.debug.VariablesArgumentsFilter;
import org.jspecify.annotations.Nullable;

/** The values that an editor may unfold, by the numbers that it was given since the launch last moved. */
final class EditorVariables {
    /** For an editor that does not ask for a page at a time. */
    private static final int MOST_PARTS = 1000;

    /** A {@link Datum}, or a list of them. */
    private final List<Object> numbered = new ArrayList<>();

    void clear() {
        numbered.clear();
    }

    Scope scope(String name, List<Datum> members) {
        Scope scope = new Scope();
        scope.setName(name);
        scope.setVariablesReference(number(members));
        return scope;
    }

    private int number(Object content) {
        numbered.add(content);
        return numbered.size();
    }

    Variable[] partsOf(VariablesArguments asked) {
        int reference = asked.getVariablesReference();
        if (reference < 1 || reference > numbered.size()) {
            throw new DebugException("that value is from an earlier stop");
        }
        boolean inHex = isHex(asked.getFormat());
        if (numbered.get(reference - 1) instanceof List<?> members) {
            return members.stream()
                    .map(Datum.class::cast)
                    .map(datum -> of(datum.name(), datum, inHex))
                    .toArray(Variable[]::new);
        }
        Datum whole = (Datum) numbered.get(reference - 1);
        if (asked.getFilter()
                == (whole.isIndexed() ? VariablesArgumentsFilter.NAMED : VariablesArgumentsFilter.INDEXED)) {
            return new Variable[0];
        }
        return LongStream.range(Math.max(0, Objects.requireNonNullElse(asked.getStart(), 0)), whole.partCount())
                .limit(asked.getCount() instanceof Integer count && count > 0 ? count : MOST_PARTS)
                .mapToObj(i -> of(whole.selector(i).replaceFirst("^\\.", ""), whole.part(i), inHex))
                .toArray(Variable[]::new);
    }

    static boolean isHex(@Nullable ValueFormat format) {
        return format != null && Boolean.TRUE.equals(format.getHex());
    }

    Variable of(String name, Datum datum, boolean inHex) {
        Variable variable = new Variable();
        variable.setName(name);
        variable.setEvaluateName(datum.name());
        variable.setType(datum.type());
        variable.setValue(datum.text(inHex));
        if (datum.partCount() > 0) {
            variable.setVariablesReference(number(datum));
            variable.setIndexedVariables(datum.isIndexed() ? Math.clamp(datum.partCount(), 0, Integer.MAX_VALUE) : 0);
        }
        return variable;
    }

    /** An expression for a part that {@link #partsOf} gave. */
    String expressionFor(int reference, String name) {
        return reference >= 1 && reference <= numbered.size() && numbered.get(reference - 1) instanceof Datum whole
                ? "(" + whole.name() + ")" + (whole.isIndexed() ? "" : ".") + name
                : name;
    }
}
