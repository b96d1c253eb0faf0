package dev.cruller.ir.link;

import dev.cruller.ir.Function;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Location;
import dev.cruller.ir.Unit;
import dev.cruller.ir.Variable;
import dev.cruller.ir.build.Diagnostics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The definition that each name stands for. */
final class SymbolTable {
    /** Leaves each symbol to stand for itself. */
    static final SymbolTable EMPTY = new SymbolTable(List.of(), new Diagnostics(Diagnostics.Warnings.REPORT));

    private final Map<String, Function> functions = new HashMap<>();
    private final Map<String, Variable> variables = new HashMap<>();
    private final Diagnostics diagnostics;

    SymbolTable(List<Unit> units, Diagnostics diagnostics) {
        this.diagnostics = diagnostics;
        for (Unit unit : units) {
            for (Function function : unit.functions()) {
                add(function);
            }
            for (Variable variable : unit.variables()) {
                add(variable);
            }
        }
    }

    /** A unit keeps its own inline body, as C allows. An import that nothing defines stands for itself. */
    Function definitionOf(Function function) {
        return function.linkage() == Linkage.IMPORTED ? functions.getOrDefault(function.name(), function) : function;
    }

    Variable definitionOf(Variable variable) {
        boolean mayBeElsewhere = variable.linkage() == Linkage.IMPORTED || variable.linkage() == Linkage.INLINE;
        return mayBeElsewhere ? variables.getOrDefault(variable.name(), variable) : variable;
    }

    private void add(Function function) {
        Function old = functions.get(function.name());
        if (old != null && old.linkage() == Linkage.EXPORTED && function.linkage() == Linkage.EXPORTED) {
            duplicate(function.name(), function.location(), old.location());
        } else if (strength(function.linkage()) > (old == null ? 0 : strength(old.linkage()))) {
            functions.put(function.name(), function);
        }
    }

    private void add(Variable variable) {
        Variable old = variables.get(variable.name());
        if (old != null && old.linkage() == Linkage.EXPORTED && variable.linkage() == Linkage.EXPORTED) {
            duplicate(variable.name(), variable.location(), old.location());
        } else if (strength(variable.linkage()) > (old == null ? 0 : strength(old.linkage()))) {
            variables.put(variable.name(), variable);
        }
    }

    private static int strength(Linkage linkage) {
        return linkage == Linkage.EXPORTED ? 2 : linkage == Linkage.INLINE ? 1 : 0;
    }

    private void duplicate(String name, Location location, Location previous) {
        diagnostics.error(location, "'" + name + "' is defined in more than one program");
        diagnostics.note(previous, "the other definition is here");
    }
}
