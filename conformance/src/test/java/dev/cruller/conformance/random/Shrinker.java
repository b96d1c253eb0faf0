package dev.cruller.conformance.random;

import java.util.function.BooleanSupplier;

/** Makes a tree simpler, for as long as it keeps its fault. */
final class Shrinker {
    private Shrinker() {}

    /** Works in place. The test looks at the tree as it is, and rejects one that does not compile. */
    static void shrink(Node root, BooleanSupplier keepsFault) {
        boolean changed = true;
        while (changed) {
            changed = simplify(root, keepsFault);
        }
    }

    private static boolean simplify(Node original, BooleanSupplier keepsFault) {
        Node node = original.shown();
        int length = node.toString().length();
        for (Node replacement : node.simpler()) {
            if (replacement.toString().length() < length) {
                node.show(replacement);
                if (keepsFault.getAsBoolean()) {
                    simplify(replacement, keepsFault);
                    return true;
                }
                node.show(node);
            }
        }
        boolean changed = false;
        // Uses go before the declarations that they need.
        for (Node child : node.children().reversed()) {
            changed |= simplify(child, keepsFault);
        }
        return changed;
    }
}
