package dev.cruller.frontend.check.expression;

import dev.cruller.frontend.ast.Expression;
import dev.cruller.frontend.check.constant.Folding;
import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.types.BuiltInTypes;
import dev.cruller.frontend.types.NumericType;
import dev.cruller.frontend.types.PipeType;
import dev.cruller.frontend.types.PointerType;
import dev.cruller.frontend.types.Qualified;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.frontend.types.VoidType;
import dev.cruller.ir.Location;
import dev.cruller.ir.Space;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A call of a standard function that no list of overloads can describe. */
final class GenericBuiltIns {
    private static final String REINTERPRET = "as_";
    private static final int LOCAL_FENCE = 1;
    private static final int GLOBAL_FENCE = 2;

    private final ExpressionContext context;
    private final String name;
    private final Expression.Call call;
    private final Location location;

    GenericBuiltIns(ExpressionContext context, String name, Expression.Call call) {
        this.context = context;
        this.name = name;
        this.call = call;
        this.location = call.location();
    }

    /** Null if the function is an ordinary one. */
    @Nullable
    Expr check() {
        if (name.startsWith(REINTERPRET)
                && BuiltInTypes.named(name.substring(REINTERPRET.length())) instanceof NumericType type) {
            context.requireObjectType(type, location);
            return context.conversions().reinterpret(onlyArgument(), type, location);
        }
        boolean hasGeneric = context.defaultPointerSpace() == Space.GENERIC;
        return switch (name) {
            case "printf" -> print();
            case "to_global" -> hasGeneric ? narrow(Space.GLOBAL) : null;
            case "to_local" -> hasGeneric ? narrow(Space.LOCAL) : null;
            case "to_private" -> hasGeneric ? narrow(Space.PRIVATE) : null;
            case "get_fence" -> hasGeneric ? fence() : null;
            case "read_pipe", "write_pipe" -> transferPacket();
            default -> new BlockCalls(context, call).builtIn(name);
        };
    }

    private Expr onlyArgument() {
        return context.calls().arguments(name, call, 1).getFirst();
    }

    Expr print() {
        List<Expr> arguments = context.calls().arguments(call);
        if (arguments.isEmpty()) {
            throw context.failure(location, "too few arguments to 'printf': it needs a format");
        }
        PointerType text =
                new PointerType(Qualified.of(ScalarType.CHAR, Space.CONSTANT).adding(true, false, false));
        Expr format = context.conversions().assign(arguments.getFirst(), text, "in the format of 'printf'", location);
        List<Expr> printed = new ArrayList<>();
        for (Expr argument : arguments.subList(1, arguments.size())) {
            if (!(argument.type() instanceof NumericType) && !(argument.type() instanceof PointerType)) {
                throw context.failure(location, "'printf' cannot print '" + argument.type() + "'");
            }
            printed.add(Conversions.promote(argument));
        }
        return new Expr.Print(format, printed, location);
    }

    private Expr genericPointer() {
        Expr argument = onlyArgument();
        if (!(argument.type() instanceof PointerType pointer) || pointer.space() == Space.CONSTANT) {
            throw context.failure(location, "'" + name + "' needs a generic pointer, not '" + argument.type() + "'");
        }
        return argument;
    }

    private Expr narrow(Space space) {
        Expr pointer = genericPointer();
        PointerType type =
                new PointerType(((PointerType) pointer.type()).target().withSpace(space));
        Expr.Slot slot = new Expr.Slot(pointer.type());
        Expr result = Folding.convert(slot, type);
        // A pointer's type has the last word: its address may be another work-item's, and so in no object of this one.
        if (((PointerType) pointer.type()).space() != space) {
            result = Folding.conditional(new Expr.InSpace(slot, space), result, new Expr.IntLiteral(0, type), location);
        }
        return new Expr.Let(slot, pointer, result);
    }

    private Expr fence() {
        return Folding.conditional(
                new Expr.InSpace(genericPointer(), Space.LOCAL),
                Folding.integer(LOCAL_FENCE, ScalarType.UINT),
                Folding.integer(GLOBAL_FENCE, ScalarType.UINT),
                location);
    }

    /** The library takes any pointer, so the packet's type is checked here. */
    private Expr transferPacket() {
        List<Expr> arguments = context.calls().arguments(call);
        if (!arguments.isEmpty()
                && arguments.getFirst().type() instanceof PipeType pipe
                && pipe.packet() != VoidType.VOID
                && arguments.getLast().type() instanceof PointerType pointer
                && !pointer.pointee().equals(pipe.packet())) {
            throw context.failure(
                    location, "'" + name + "' needs a pointer to '" + pipe.packet() + "', not '" + pointer + "'");
        }
        return context.calls().builtIn(name, arguments, location);
    }
}
