package dev.cruller.frontend.ast;

import dev.cruller.frontend.ir.Location;
import java.util.List;

/**
 * One entry of an {@code __attribute__} list. {@code _Alignas(x)} arrives as {@code aligned(x)}.
 *
 * @param name without the optional pairs of underscores around it
 * @param arguments a bare word, as in {@code endian(host)}, is an {@link Expression.Name}
 */
public record Attribute(String name, List<TypeOrExpression> arguments, Location location) {}
