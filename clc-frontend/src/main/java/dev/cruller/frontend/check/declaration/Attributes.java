package dev.cruller.frontend.check.declaration;

import dev.cruller.frontend.ast.Attribute;
import dev.cruller.frontend.ast.Declarator;
import dev.cruller.frontend.ast.Expression;
import dev.cruller.frontend.ast.Specifiers;
import dev.cruller.frontend.ast.TypeName;
import dev.cruller.frontend.ast.TypeOrExpression;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.Qualified;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.frontend.types.VectorType;
import java.util.ArrayList;
import java.util.List;

/** Reads the attributes that matter for layout and overloading, and warns of unknown ones. */
public final class Attributes {
    private static final int MAX_ALIGNMENT = 1 << 20;

    /** What {@code aligned} gives without an argument, as with Clang. */
    private static final int DEFAULT_ALIGNMENT = 16;

    private final UnitContext context;

    Attributes(UnitContext context) {
        this.context = context;
    }

    static List<Attribute> of(Specifiers specifiers, Declarator declarator) {
        if (declarator.attributes().isEmpty()) {
            return specifiers.attributes();
        }
        List<Attribute> all = new ArrayList<>(specifiers.attributes());
        all.addAll(declarator.attributes());
        return all;
    }

    static boolean has(List<Attribute> attributes, String name) {
        for (Attribute attribute : attributes) {
            if (attribute.name().equals(name)) {
                return true;
            }
        }
        return false;
    }

    void warnOfUnknown(List<Attribute> attributes) {
        for (Attribute attribute : attributes) {
            if (!isKnown(attribute.name())) {
                context.warning(attribute.location(), "unknown attribute '" + attribute.name() + "' ignored");
            }
        }
    }

    public static boolean isKnown(String name) {
        return switch (name) {
            case "aligned", "packed", "overloadable", "ext_vector_type", "vector_size", "mode", Attribute.PRAGMA_PACK ->
                true;
            // These change no result.
            case "always_inline",
                    "noinline",
                    "flatten",
                    "gnu_inline",
                    "const",
                    "pure",
                    "noreturn",
                    "nothrow",
                    "convergent",
                    "noduplicate",
                    "unused",
                    "used",
                    "deprecated",
                    "warn_unused_result",
                    "nonnull",
                    "may_alias",
                    "hot",
                    "cold",
                    "optnone",
                    "nodebug",
                    "visibility",
                    "annotate",
                    "format",
                    "endian",
                    "nosvm",
                    "fallthrough",
                    "opencl_unroll_hint",
                    "align_value",
                    "noescape",
                    "weak",
                    "section" -> true;
            default -> KernelAttributes.describesKernel(name);
        };
    }

    /** The greatest alignment that is asked for; zero if none is. */
    int alignment(List<Attribute> attributes) {
        int alignment = 0;
        for (Attribute attribute : attributes) {
            if (attribute.name().equals("aligned")) {
                alignment = Math.max(alignment, alignment(attribute));
            }
        }
        return alignment;
    }

    /** The greatest alignment that {@code #pragma pack} leaves to the members of a struct. */
    int memberAlignmentLimit(List<Attribute> attributes) {
        for (Attribute attribute : attributes) {
            if (attribute.name().equals(Attribute.PRAGMA_PACK)) {
                return alignment(attribute);
            }
        }
        return MAX_ALIGNMENT;
    }

    private int alignment(Attribute attribute) {
        if (attribute.arguments().isEmpty()) {
            return DEFAULT_ALIGNMENT;
        }
        if (attribute.arguments().getFirst() instanceof TypeName type) {
            return context.types().resolve(type).alignment();
        }
        long value = integers(attribute, 1).getFirst();
        if (Long.bitCount(value) != 1 || value > MAX_ALIGNMENT) {
            throw context.failure(attribute.location(), "an alignment must be a power of two, up to " + MAX_ALIGNMENT);
        }
        return (int) value;
    }

    /** The arguments of an attribute that takes so many positive integers. */
    List<Long> integers(Attribute attribute, int count) {
        context.calls()
                .requireCount(attribute.name(), count, attribute.arguments().size(), attribute.location());
        String role = "an argument of '" + attribute.name() + "'";
        List<Long> values = new ArrayList<>();
        for (TypeOrExpression argument : attribute.arguments()) {
            long value = argument instanceof Expression number
                    ? context.expressions().integerConstant(number, role).value()
                    : 0;
            if (value <= 0 || value > Integer.MAX_VALUE) {
                throw context.failure(argument.location(), role + " must be a positive int");
            }
            values.add(value);
        }
        return List.copyOf(values);
    }

    /** Gives a scalar type another size or makes it a vector, if an attribute says so. */
    Qualified applyToType(Qualified type, List<Attribute> attributes) {
        for (Attribute attribute : attributes) {
            if (attribute.name().equals("mode")) {
                return type.withType(ofMode(type.type(), attribute));
            }
            boolean countsBytes = attribute.name().equals("vector_size");
            if (countsBytes || attribute.name().equals("ext_vector_type")) {
                long count = integers(attribute, 1).getFirst();
                long unit = countsBytes ? Math.max(1, type.type().size()) : 1;
                if (!(type.type() instanceof ScalarType scalar)
                        || scalar == ScalarType.BOOL
                        || count % unit != 0
                        || !VectorType.isWidth(count / unit)) {
                    throw context.failure(attribute.location(), "a vector must have 2, 3, 4, 8 or 16 numbers");
                }
                return type.withType(VectorType.of(scalar, (int) (count / unit)));
            }
        }
        return type;
    }

    private ScalarType ofMode(CType type, Attribute attribute) {
        String mode =
                attribute.arguments().size() == 1 && attribute.arguments().getFirst() instanceof Expression.Name word
                        ? Attribute.bareName(word.name())
                        : "";
        ScalarType sized =
                switch (mode) {
                    case "QI", "byte" -> ScalarType.CHAR;
                    case "HI" -> ScalarType.SHORT;
                    case "SI" -> ScalarType.INT;
                    case "DI", "word", "pointer" -> ScalarType.LONG;
                    case "SF" -> ScalarType.FLOAT;
                    case "DF" -> ScalarType.DOUBLE;
                    default -> null;
                };
        if (sized == null || !(type instanceof ScalarType scalar) || scalar.isFloating() != sized.isFloating()) {
            throw context.failure(attribute.location(), "'" + type + "' cannot have the mode '" + mode + "'");
        }
        return scalar.isInteger() && !scalar.isSigned() ? sized.unsigned() : sized;
    }
}
