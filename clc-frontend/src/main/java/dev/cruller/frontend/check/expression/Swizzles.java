package dev.cruller.frontend.check.expression;

import dev.cruller.frontend.types.VectorType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reads the names of vector components. */
final class Swizzles {
    private Swizzles() {}

    /** The indices that a name selects; none if it is not valid for the vector. */
    static List<Integer> parse(String name, VectorType vector) {
        int half = vector.paddedWidth() / 2;
        return switch (name) {
            case "lo" -> series(0, 1, half);
            case "hi" -> series(half, 1, half);
            case "even" -> series(0, 2, half);
            case "odd" -> series(1, 2, half);
            default -> {
                if (name.charAt(0) == 's' || name.charAt(0) == 'S') {
                    yield letters(name.substring(1).toLowerCase(Locale.ROOT), "0123456789abcdef", vector);
                }
                yield letters(name, "xyzw".indexOf(name.charAt(0)) >= 0 ? "xyzw" : "rgba", vector);
            }
        };
    }

    private static List<Integer> series(int first, int step, int count) {
        List<Integer> indices = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            indices.add(first + i * step);
        }
        return indices;
    }

    private static List<Integer> letters(String name, String alphabet, VectorType vector) {
        List<Integer> indices = new ArrayList<>();
        for (int i = 0; i < name.length(); i++) {
            int index = alphabet.indexOf(name.charAt(i));
            if (index < 0 || index >= vector.width()) {
                return List.of();
            }
            indices.add(index);
        }
        return indices;
    }
}
