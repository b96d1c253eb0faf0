package dev.cruller.frontend.check.expression;

import dev.cruller.frontend.ast.Expression;
import dev.cruller.frontend.builtin.BuiltIn;
import dev.cruller.frontend.builtin.BuiltIns;
import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.typed.Place;
import dev.cruller.frontend.types.BlockType;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.PointerType;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.frontend.types.VoidType;
import dev.cruller.ir.Location;
import dev.cruller.ir.Space;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A call of a block, or of a built-in function that takes one. */
final class BlockCalls {
    private static final int PLAIN_ARGUMENTS = 3;
    private static final int WITH_EVENTS = 6;

    private final ExpressionContext context;
    private final Expression.Call call;
    private final Location location;

    BlockCalls(ExpressionContext context, Expression.Call call) {
        this.context = context;
        this.call = call;
        this.location = call.location();
    }

    Expr callBlock(Expr callee) {
        Expr.BlockValue block = context.requireKnownBlock(callee, location);
        String name = call.callee() instanceof Expression.Name variable ? variable.name() : "the block";
        List<CType> parameters = block.type().function().parameters();
        List<Expr> arguments = captured(block);
        arguments.addAll(context.calls()
                .convert(name, context.calls().arguments(name, call, parameters.size()), parameters, location));
        return after(block, context.calls().call(block.function(), arguments, location));
    }

    /** Null if the function takes no block. */
    @Nullable
    Expr builtIn(String name) {
        boolean ofRange = name.equals("get_kernel_sub_group_count_for_ndrange")
                || name.equals("get_kernel_max_sub_group_size_for_ndrange");
        boolean isEnqueue = name.equals("enqueue_kernel");
        if (!ofRange
                && !isEnqueue
                && !name.equals("get_kernel_work_group_size")
                && !name.equals("get_kernel_preferred_work_group_size_multiple")) {
            return null;
        }
        context.requireFeature(Expr.BlockValue.FEATURE, "'" + name + "'", location);
        if (isEnqueue) {
            return enqueue(name);
        }
        if (ofRange) {
            context.requireFeature("__opencl_c_subgroups", "'" + name + "'", location);
        }
        List<Expr> arguments = context.calls().arguments(name, call, ofRange ? 2 : 1);
        return after(kernel(name, arguments.removeLast()), helper(name, "__" + name, arguments));
    }

    private Expr enqueue(String name) {
        List<Expr> all = context.calls().arguments(call);
        boolean hasEvents =
                all.size() > WITH_EVENTS && !(all.get(PLAIN_ARGUMENTS).type() instanceof BlockType);
        int place = hasEvents ? WITH_EVENTS : PLAIN_ARGUMENTS;
        if (all.size() <= place) {
            throw context.failure(
                    location, "too few arguments to '" + name + "': it needs a queue, flags, a range and a block");
        }
        Expr.BlockValue block = kernel(name, all.get(place));
        List<Expr> arguments = captured(block);
        arguments.addAll(localSizes(name, block, all.subList(place + 1, all.size())));

        List<Expr> leading = new ArrayList<>(all.subList(0, place));
        while (leading.size() < WITH_EVENTS) {
            leading.add(new Expr.IntLiteral(0, ScalarType.INT));
        }
        BuiltIn open = BuiltIns.helper("__open_kernel");
        leading = context.calls().convert(name, leading, open.parameters(), location);
        Expr.Slot returned = new Expr.Slot(leading.getLast().type());
        Expr event = leading.set(WITH_EVENTS - 1, returned);
        Expr draft =
                new Expr.Enqueue(new Expr.BuiltInCall(open, leading, location), block.function(), arguments, location);
        return after(block, new Expr.Let(returned, event, helper(name, "__close_command", List.of(draft, returned))));
    }

    private List<Expr> localSizes(String name, Expr.BlockValue block, List<Expr> given) {
        int wanted = block.type().function().parameters().size();
        if (given.size() != wanted) {
            throw context.failure(
                    location,
                    "'" + name + "' needs a size for each parameter of its block: expected " + wanted + ", got "
                            + given.size());
        }
        List<Expr> sizes = new ArrayList<>();
        for (Expr size : given) {
            if (!size.type().isInteger()) {
                throw context.failure(
                        location, "the size of local memory must be an integer, not '" + size.type() + "'");
            }
            sizes.add(context.conversions().cast(size, ScalarType.ULONG, location));
        }
        return sizes;
    }

    /** A block that can run as a kernel. */
    private Expr.BlockValue kernel(String name, Expr argument) {
        if (!(argument.type() instanceof BlockType type)) {
            throw context.failure(location, "'" + name + "' needs a block, not '" + argument.type() + "'");
        }
        if (type.function().result() != VoidType.VOID) {
            throw context.failure(location, "the block for '" + name + "' must return void");
        }
        for (CType parameter : type.function().parameters()) {
            if (!(parameter instanceof PointerType pointer
                    && pointer.space() == Space.LOCAL
                    && pointer.pointee() == VoidType.VOID)) {
                throw context.failure(
                        location, "the block for '" + name + "' can only take 'local void *', not '" + parameter + "'");
            }
        }
        return context.requireKnownBlock(argument, location);
    }

    private List<Expr> captured(Expr.BlockValue block) {
        List<Expr> values = new ArrayList<>();
        block.kept().forEach(symbol -> values.add(new Expr.Load(new Place.Named(symbol, location))));
        return values;
    }

    private Expr helper(String name, String helper, List<Expr> arguments) {
        BuiltIn callee = BuiltIns.helper(helper);
        return new Expr.BuiltInCall(
                callee, context.calls().convert(name, arguments, callee.parameters(), location), location);
    }

    private static Expr after(Expr.BlockValue block, Expr use) {
        return new Expr.Sequence(block.capture(), use, use.type());
    }
}
