package dev.cruller.frontend.check.expression;

import dev.cruller.frontend.ast.Expression;
import dev.cruller.frontend.check.constant.Folding;
import dev.cruller.frontend.options.Dialect;
import dev.cruller.frontend.options.Flag;
import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.typed.Initialization;
import dev.cruller.frontend.typed.ObjectSymbol;
import dev.cruller.frontend.typed.Place;
import dev.cruller.frontend.typed.StaticData;
import dev.cruller.frontend.types.ArrayType;
import dev.cruller.frontend.types.NumericType;
import dev.cruller.frontend.types.Qualified;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.frontend.types.VectorType;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Location;
import dev.cruller.ir.Space;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Constants, strings, and the literals of vectors and aggregates. */
public final class LiteralChecker {
    private final ExpressionContext context;
    private final Map<String, ObjectSymbol> strings = new HashMap<>();

    LiteralChecker(ExpressionContext context) {
        this.context = context;
    }

    static Expr integer(Expression.IntegerLiteral literal) {
        long value = literal.value();
        ScalarType type;
        if (!literal.isLong() && !literal.isUnsigned() && value >>> 31 == 0) {
            type = ScalarType.INT;
        } else if (!literal.isLong() && (literal.isUnsigned() || !literal.isDecimal()) && value >>> 32 == 0) {
            type = ScalarType.UINT;
        } else {
            type = literal.isUnsigned() || value < 0 ? ScalarType.ULONG : ScalarType.LONG;
        }
        return new Expr.IntLiteral(value, type);
    }

    Expr floating(Expression.FloatLiteral literal) {
        Dialect dialect = context.dialect();
        boolean hasDoubles = dialect.has("cl_khr_fp64") && !dialect.has(Flag.SINGLE_PRECISION_CONSTANT);
        ScalarType type =
                switch (literal.suffix()) {
                    case HALF -> ScalarType.HALF;
                    case FLOAT -> ScalarType.FLOAT;
                    case NONE, LONG -> hasDoubles ? ScalarType.DOUBLE : ScalarType.FLOAT;
                };
        context.requireObjectType(type, literal.location());
        String digits = literal.digits();
        return Folding.floating(type == ScalarType.FLOAT ? Float.parseFloat(digits) : Double.parseDouble(digits), type);
    }

    /** Each {@code char} of the text is one byte. */
    Place string(String text, Location location) {
        ObjectSymbol symbol = strings.get(text);
        if (symbol == null) {
            Qualified type = Qualified.of(new ArrayType(ScalarType.CHAR, text.length() + 1L), Space.CONSTANT);
            symbol = new ObjectSymbol("string", type, Linkage.INTERNAL, location);
            symbol.setData(new StaticData((text + '\0').getBytes(StandardCharsets.ISO_8859_1), List.of()));
            strings.put(text, symbol);
        }
        return new Place.Named(symbol, location);
    }

    Expr vector(Expression.VectorLiteral literal, VectorType type) {
        List<Expr> parts = new ArrayList<>();
        for (Expression element : literal.elements()) {
            parts.add(context.expressions().value(element));
        }
        if (parts.size() == 1 && parts.getFirst().type() instanceof VectorType) {
            return context.conversions().cast(parts.getFirst(), type, literal.location());
        }
        return parts.size() == 1
                ? Folding.splat(part(parts.getFirst(), type.component(), literal.location()), type.width())
                : compose(parts, type, literal.location());
    }

    /** A vector of scalars and shorter vectors. */
    public Expr compose(List<Expr> parts, VectorType type, Location location) {
        List<Expr> converted = new ArrayList<>();
        int count = 0;
        for (Expr part : parts) {
            int width = part.type() instanceof VectorType vector ? vector.width() : 1;
            converted.add(part(part, type.component().withWidth(width), location));
            count += width;
        }
        if (count != type.width()) {
            throw context.failure(location, "'" + type + "' needs " + type.width() + " components, not " + count);
        }
        return new Expr.Compose(converted, type);
    }

    private Expr part(Expr value, NumericType type, Location location) {
        return context.conversions().assign(value, type, "in a vector literal", location);
    }

    Place compound(Expression.CompoundLiteral literal) {
        Location location = literal.location();
        Qualified type = context.resolve(literal.type());
        Space space = type.spaceOr(context.function() == null ? Space.CONSTANT : Space.PRIVATE);
        if (space == Space.LOCAL || space == Space.GENERIC) {
            throw context.failure(
                    location,
                    "a compound literal cannot be in the " + space.name().toLowerCase(Locale.ROOT) + " address space");
        }
        ObjectSymbol symbol = new ObjectSymbol("compound literal", type.withSpace(space), Linkage.INTERNAL, location);
        Initialization initialization = context.initialize(symbol, literal.initializer());
        return symbol.isStatic()
                ? new Place.Named(symbol, location)
                : new Place.CompoundLiteral(symbol, initialization, location);
    }
}
