package dev.cruller.ir.text;

import dev.cruller.ir.Function;
import dev.cruller.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** The functions and variables met while printing, each with a name of its own. */
final class Symbols {
    private final List<Function> functions = new ArrayList<>();
    private final List<Variable> variables = new ArrayList<>();
    private final IdentityHashMap<Object, String> names = new IdentityHashMap<>();
    private final Map<String, Integer> uses = new HashMap<>();

    String name(Function function) {
        return name(function, "@" + Spelling.symbol(function.name()), functions);
    }

    String name(Variable variable) {
        return name(variable, "$" + Spelling.symbol(variable.name()), variables);
    }

    /** Grows as more are named. */
    List<Function> functions() {
        return functions;
    }

    /** Grows as more are named. */
    List<Variable> variables() {
        return variables;
    }

    private <T> String name(T symbol, String wanted, List<T> met) {
        String name = names.get(symbol);
        if (name == null) {
            int count = uses.merge(wanted, 1, Integer::sum);
            name = count == 1 ? wanted : wanted + "#" + count;
            names.put(symbol, name);
            met.add(symbol);
        }
        return name;
    }
}
