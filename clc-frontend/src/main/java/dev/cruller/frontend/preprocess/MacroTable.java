package dev.cruller.frontend.preprocess;

import dev.cruller.frontend.options.Dialect;
import dev.cruller.ir.Location;
import dev.cruller.ir.build.Diagnostics;
import dev.cruller.ir.build.SourceFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The macros of one build. A standard one comes into being when it is first named. */
final class MacroTable {
    private final Dialect dialect;
    private final Diagnostics diagnostics;

    /** Null for a name that is known to be no macro. */
    private final Map<String, @Nullable Macro> macros = new HashMap<>();

    private final Map<String, List<@Nullable Macro>> saved = new HashMap<>();

    MacroTable(Dialect dialect, Diagnostics diagnostics) {
        this.dialect = dialect;
        this.diagnostics = diagnostics;
    }

    @Nullable
    Macro find(String name) {
        Macro macro = macros.get(name);
        if (macro == null && !macros.containsKey(name)) {
            macro = standard(name);
            macros.put(name, macro);
        }
        return macro;
    }

    /** Carries out {@code #define}, given the tokens after that word. */
    void define(List<Token> line, Location directive) {
        Macro macro = startsWithName(line, directive) ? Macro.parse(line, diagnostics) : null;
        if (macro == null) {
            return;
        }
        Macro old = macros.put(macro.name(), macro);
        if (old != null && old.location().isKnown() && !old.hasSameDefinition(macro)) {
            diagnostics.warning(macro.location(), "'" + macro.name() + "' macro redefined");
            diagnostics.note(old.location(), "previous definition is here");
        }
    }

    /** Carries out {@code #undef}, given the tokens after that word. */
    void undefine(List<Token> line, Location directive) {
        if (startsWithName(line, directive)) {
            macros.put(line.getFirst().text(), null);
        }
    }

    void push(String name) {
        List<@Nullable Macro> stack = saved.getOrDefault(name, new ArrayList<>());
        stack.add(find(name));
        saved.put(name, stack);
    }

    void pop(String name) {
        List<@Nullable Macro> stack = saved.get(name);
        if (stack != null && !stack.isEmpty()) {
            macros.put(name, stack.removeLast());
        }
    }

    /** Reports an error unless the tokens start with a name that a macro may have. */
    boolean startsWithName(List<Token> line, Location directive) {
        if (line.isEmpty()) {
            diagnostics.error(directive, "macro name missing");
            return false;
        }
        Token name = line.getFirst();
        if (!name.isIdentifier() || name.is("defined")) {
            diagnostics.error(name.location(), "'" + SourceFile.decode(name.text()) + "' cannot be a macro name");
            return false;
        }
        return true;
    }

    private @Nullable Macro standard(String name) {
        if (DynamicMacros.isDynamic(name)) {
            return Macro.dynamic(name);
        }
        String definition = StandardMacros.definition(name, dialect);
        return definition == null
                ? null
                : Macro.parse(Lexer.tokenize(definition, Location.NONE, diagnostics), diagnostics);
    }
}
