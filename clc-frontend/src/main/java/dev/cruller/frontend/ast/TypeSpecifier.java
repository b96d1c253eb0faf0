package dev.cruller.frontend.ast;

import dev.cruller.ir.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The type that a declaration starts from. */
public sealed interface TypeSpecifier {
    /** A combination of C's type keywords. Plain and signed {@code char} are one type. */
    enum Primitive implements TypeSpecifier {
        VOID,
        BOOL,
        CHAR,
        UCHAR,
        SHORT,
        USHORT,
        INT,
        UINT,
        LONG,
        ULONG,
        LONG_LONG,
        ULONG_LONG,
        HALF,
        FLOAT,
        DOUBLE,
        LONG_DOUBLE
    }

    /** A typedef name, the program's own or a predeclared one. */
    record Named(String name, Location location) implements TypeSpecifier {}

    /**
     * A struct or a union.
     *
     * @param members null if there are no braces
     * @param attributes those after the keyword and those straight after the closing brace
     */
    record Struct(
            boolean isUnion,
            @Nullable String tag,
            @Nullable List<Declaration> members,
            List<Attribute> attributes,
            Location location)
            implements TypeSpecifier {}

    /**
     * An enum.
     *
     * @param base the type after the colon, if there is one
     * @param enumerators null if there are no braces
     */
    record Enumeration(
            @Nullable String tag,
            @Nullable TypeSpecifier base,
            @Nullable List<Enumerator> enumerators,
            List<Attribute> attributes,
            Location location)
            implements TypeSpecifier {}

    /** One constant of an enum. */
    record Enumerator(String name, @Nullable Expression value, Location location) {}

    /** {@code typeof}. */
    record TypeOf(TypeOrExpression operand, Location location) implements TypeSpecifier {}

    /** {@code _Atomic(T)}. */
    record Atomic(TypeName operand, Location location) implements TypeSpecifier {}

    /** {@code __auto_type}: the type of the initialiser. */
    record Inferred(Location location) implements TypeSpecifier {}
}
