package dev.cruller.frontend.check.expression;

import dev.cruller.frontend.ast.Designator;
import dev.cruller.frontend.ast.Expression;
import dev.cruller.frontend.ast.TypeName;
import dev.cruller.frontend.ast.TypeOrExpression;
import dev.cruller.frontend.check.constant.Folding;
import dev.cruller.frontend.typed.ArithmeticOperator;
import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.typed.Place;
import dev.cruller.frontend.typed.Term;
import dev.cruller.frontend.types.ArrayType;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.NumericType;
import dev.cruller.frontend.types.Qualified;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.frontend.types.StructType;
import dev.cruller.frontend.types.VectorType;
import dev.cruller.frontend.types.VoidType;

/** The expressions that ask about types, and are answered while compiling. */
public final class TypeQueries {
    private final ExpressionContext context;

    TypeQueries(ExpressionContext context) {
        this.context = context;
    }

    /** The type that {@code typeof} gives. */
    public Qualified typeOf(TypeOrExpression operand) {
        if (operand instanceof TypeName name) {
            return context.resolve(name);
        }
        Term term = context.expressions().unevaluated((Expression) operand);
        if (term instanceof Place.Named named
                && named.symbol().alignment() > named.qualified().alignment()) {
            return named.qualified().withAlignment(named.symbol().alignment());
        }
        return term instanceof Place place ? place.qualified() : Qualified.of(term.type());
    }

    Expr query(Expression.TypeQuery query) {
        Qualified qualified = typeOf(query.operand());
        CType type = qualified.type();
        if (!type.isComplete() && !(type == VoidType.VOID && query.kind() == Expression.TypeQuery.Kind.VECTOR_STEP)) {
            throw context.failure(query.location(), "the incomplete type '" + type + "' has no size or alignment");
        }
        return switch (query.kind()) {
            case SIZE -> Folding.integer(type.size(), ScalarType.ULONG);
            case ALIGNMENT -> Folding.integer(qualified.alignment(), ScalarType.ULONG);
            case VECTOR_STEP -> {
                if (!(type instanceof NumericType) && type != VoidType.VOID) {
                    throw context.failure(query.location(), "vec_step needs a scalar or a vector, not '" + type + "'");
                }
                yield Folding.integer(type instanceof VectorType vector ? vector.paddedWidth() : 1, ScalarType.INT);
            }
        };
    }

    Expr offsetOf(Expression.OffsetOf source) {
        CType type = context.resolve(source.type()).type();
        Expr offset = Folding.integer(0, ScalarType.ULONG);
        for (Designator step : source.path()) {
            if (step instanceof Designator.Member named) {
                StructType.Member member;
                do {
                    member = context.expressions().accesses().find(type, named.name(), step.location());
                    offset = Folding.binary(
                            ArithmeticOperator.ADD, offset, Folding.integer(member.offset(), ScalarType.ULONG));
                    type = member.type().type();
                } while (member.name().isEmpty());
            } else {
                Expr index = context.expressions().value(((Designator.Index) step).first());
                if (!(type instanceof ArrayType array) || !index.type().isInteger()) {
                    throw context.failure(
                            step.location(), "cannot subscript '" + type + "' with '" + index.type() + "'");
                }
                type = array.element();
                Expr stride = Folding.integer(type.size(), ScalarType.ULONG);
                Expr bytes =
                        Folding.binary(ArithmeticOperator.MULTIPLY, Folding.convert(index, ScalarType.ULONG), stride);
                offset = Folding.binary(ArithmeticOperator.ADD, offset, bytes);
            }
        }
        return offset;
    }

    Expr areCompatible(Expression.TypesCompatible source) {
        return Folding.truth(Conversions.areCompatible(
                typeOf(source.first()).type(), typeOf(source.second()).type()));
    }

    /** The expression that {@code _Generic} stands for. */
    Expression select(Expression.GenericSelection selection) {
        CType control = context.conversions()
                .value(context.expressions().unevaluated(selection.control()))
                .type();
        Expression fallback = null;
        for (Expression.Association association : selection.associations()) {
            TypeName name = association.type();
            if (name == null) {
                fallback = association.value();
            } else if (typeOf(name).withSpace(null).equals(Qualified.of(control))) {
                return association.value();
            }
        }
        if (fallback == null) {
            throw context.failure(selection.location(), "no association of _Generic matches '" + control + "'");
        }
        return fallback;
    }
}
