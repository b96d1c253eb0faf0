package dev.cruller.frontend.parse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Knows which names are typedef names at the parser's position. */
final class TypeNames {
    private final Predicate<String> isPredeclared;
    private final Map<String, Boolean> isType = new HashMap<>();
    private final List<List<String>> scopes = new ArrayList<>();
    private int changes;

    TypeNames(Predicate<String> isPredeclared) {
        this.isPredeclared = isPredeclared;
    }

    boolean contains(String name) {
        Boolean known = isType.get(name);
        if (known == null) {
            known = isPredeclared.test(name);
            isType.put(name, known);
        }
        return known;
    }

    /** How often a name has changed its meaning. */
    int changes() {
        return changes;
    }

    void declare(String name, boolean asType) {
        if (contains(name) != asType) {
            changes++;
            isType.put(name, asType);
            if (!scopes.isEmpty()) {
                scopes.getLast().add(name);
            }
        }
    }

    /** A scope lists the names whose meaning it flipped. */
    void enterScope() {
        scopes.add(new ArrayList<>());
    }

    void leaveScope() {
        for (String name : scopes.removeLast()) {
            changes++;
            isType.put(name, !contains(name));
        }
    }
}
