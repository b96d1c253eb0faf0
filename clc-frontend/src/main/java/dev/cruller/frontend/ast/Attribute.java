package dev.cruller.frontend.ast;

import dev.cruller.ir.Location;
import java.util.List;

/**
 * One entry of an {@code __attribute__} list. {@code _Alignas(x)} arrives as {@code aligned(x)}.
 *
 * @param name without the optional pairs of underscores around it
 * @param arguments a bare word, as in {@code endian(host)}, is an {@link Expression.Name}
 */
public record Attribute(String name, List<TypeOrExpression> arguments, Location location) {
    /** What {@code #pragma pack(n)} adds to a struct: no member is aligned to more than the argument. */
    public static final String PRAGMA_PACK = "#pragma pack";

    /** Turns {@code __packed__} into {@code packed}. */
    public static String bareName(String name) {
        boolean isWrapped = name.length() > 4 && name.startsWith("__") && name.endsWith("__");
        return isWrapped ? name.substring(2, name.length() - 2) : name;
    }
}
