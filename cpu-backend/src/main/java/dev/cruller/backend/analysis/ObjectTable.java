package dev.cruller.backend.analysis;

import dev.cruller.ir.Constant;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Location;
import dev.cruller.ir.Space;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The objects that a kernel names, by number. Number 0 is the null pointer's, and has no bytes. */
public final class ObjectTable {
    private final List<Variable> variables = new ArrayList<>();
    private final Map<Variable, Integer> numbers = new HashMap<>();
    private final Map<Variable, Integer> parameters = new HashMap<>();

    public ObjectTable() {
        number(new Variable("", Space.GENERIC, 0, 1, Linkage.INTERNAL, Location.NONE));
    }

    /** Makes the variable that stands for whatever memory a launch passes for a kernel parameter. A size of zero is unknown. */
    public Variable addArgument(int parameter, String name, Space space, long size) {
        Variable variable = new Variable(name, space, size, 1, Linkage.IMPORTED, Location.NONE);
        parameters.put(variable, parameter);
        number(variable);
        return variable;
    }

    public int number(Variable variable) {
        Integer known = numbers.putIfAbsent(variable, variables.size());
        if (known != null) {
            return known;
        }
        variables.add(variable);
        return variables.size() - 1;
    }

    public int size() {
        return variables.size();
    }

    public Variable get(int number) {
        return variables.get(number);
    }

    /** The index of the kernel parameter that a variable stands for, or -1. */
    public int parameterOf(Variable variable) {
        return parameters.getOrDefault(variable, -1);
    }

    /** The object with a number that is known before the launch. */
    public @Nullable Variable known(Value number) {
        return number instanceof Constant constant ? get((int) constant.bits()) : null;
    }

    /** Names an object in a message. One past the table was found by its address. */
    public String describe(int number, long address) {
        if (number >= size()) {
            return "the allocation at 0x" + Long.toHexString(address);
        }
        Variable variable = get(number);
        int parameter = parameterOf(variable);
        String kind = parameter >= 0
                ? "argument " + parameter
                : variable.space().name().toLowerCase(Locale.ROOT) + " variable";
        return kind + " '" + variable.name() + "'";
    }

    /** Whether each work-item may have its own copy of an object that is accessed in the given space. */
    public boolean mayBePrivate(Value number, Space accessed) {
        Variable variable = known(number);
        return variable == null
                ? accessed == Space.PRIVATE || accessed == Space.GENERIC
                : variable.space() == Space.PRIVATE;
    }
}
