package dev.cruller.frontend.types;

import java.util.List;
import java.util.StringJoiner;

/** The type of a function. Array parameters have become pointers. */
public record FunctionType(CType result, List<CType> parameters) implements CType {
    @Override
    public long size() {
        return 1;
    }

    @Override
    public boolean isComplete() {
        return false;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof FunctionType that && result.equals(that.result) && parameters.equals(that.parameters);
    }

    @Override
    public int hashCode() {
        return result.hashCode() * 31 + parameters.hashCode();
    }

    /** The parameter types in parentheses. */
    public String parameterList() {
        StringJoiner list = new StringJoiner(", ", "(", ")");
        for (CType parameter : parameters) {
            list.add(parameter.toString());
        }
        return list.toString();
    }

    @Override
    public String toString() {
        return result + " " + parameterList();
    }
}
