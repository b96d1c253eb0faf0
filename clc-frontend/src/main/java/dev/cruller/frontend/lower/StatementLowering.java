package dev.cruller.frontend.lower;

import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.typed.FunctionSymbol;
import dev.cruller.frontend.typed.Label;
import dev.cruller.frontend.typed.ObjectSymbol;
import dev.cruller.frontend.typed.Stmt;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.FunctionType;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Function;
import dev.cruller.ir.Location;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Type;
import dev.cruller.ir.Undefined;
import dev.cruller.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Lowers the body of one function. The current block is always open, though nothing may reach it. */
final class StatementLowering {
    private final Emitter out;
    private final ExpressionLowering expressions;
    private final PlaceLowering places;
    private final Map<Label, Block> labels = new HashMap<>();

    StatementLowering(Emitter out) {
        this.out = out;
        this.expressions = new ExpressionLowering(out, this);
        this.places = expressions.places();
    }

    void lowerFunction(FunctionType type, FunctionSymbol.Body body) {
        List<Value> received = List.copyOf(out.block().parameters());
        int next = type.result().isAggregate() ? 1 : 0;
        for (ObjectSymbol parameter : body.parameters()) {
            int width = Shapes.width(parameter.type().type());
            receive(parameter, received.subList(next, next + width));
            next += width;
        }
        lower(body.statement());
        leave(Expr.Nothing.INSTANCE, body.end());
        places.finish();
        dropUnreachableBlocks(out.block().function());
    }

    private void receive(ObjectSymbol parameter, List<Value> values) {
        CType type = parameter.type().type();
        if (type.isAggregate()) {
            Reference source = new Reference(values.getFirst(), Space.GENERIC, type.alignment(), false);
            places.copy(out.reference(parameter), source, type, parameter.location());
        } else {
            out.locate(parameter.location());
            out.write(out.reference(parameter), type, values);
        }
    }

    private static void dropUnreachableBlocks(Function function) {
        boolean[] reached = new boolean[function.blockCount()];
        List<Block> found = new ArrayList<>(List.of(function.entry()));
        while (!found.isEmpty()) {
            Block block = found.removeLast();
            if (!reached[block.id()]) {
                reached[block.id()] = true;
                for (Edge edge : block.terminator().edges()) {
                    found.add(edge.target());
                }
            }
        }
        List<Block> all = List.copyOf(function.blocks());
        function.blocks().clear();
        for (Block block : all) {
            if (reached[block.id()]) {
                function.blocks().add(block);
            }
        }
    }

    void lower(Stmt statement) {
        switch (statement) {
            case Stmt.Start start -> out.startStatement(start);
            case Stmt.Evaluate evaluate -> expressions.discard(evaluate.value());
            case Stmt.Declare declare -> places.declare(declare.symbol(), declare.initializer());
            case Stmt.Group group -> {
                for (Stmt inner : group.statements()) {
                    lower(inner);
                }
            }
            case Stmt.If choice -> choose(choice);
            case Stmt.Loop loop -> loop(loop);
            case Stmt.Mark mark -> {
                out.locate(mark.location());
                out.continueIn(block(mark.label()));
            }
            case Stmt.Dispatch dispatch -> {
                Value value = expressions.scalar(dispatch.value());
                out.locate(dispatch.location());
                search(dispatch, value, dispatch.cases());
                out.startDeadCode();
            }
            case Stmt.Goto jump -> {
                out.locate(jump.location());
                out.jump(block(jump.label()));
                out.startDeadCode();
            }
            case Stmt.Return exit -> {
                leave(exit.value(), exit.location());
                out.startDeadCode();
            }
            case Stmt.Trap trap -> {
                out.locate(trap.location());
                out.trap();
                out.startDeadCode();
            }
        }
    }

    private Block block(Label label) {
        Block block = labels.get(label);
        if (block == null) {
            block = out.newBlock();
            labels.put(label, block);
        }
        return block;
    }

    private void choose(Stmt.If choice) {
        boolean hasElse = !(choice.otherwise() instanceof Stmt.Group group
                && group.statements().isEmpty());
        Block then = out.newBlock();
        Block otherwise = out.newBlock();
        Block join = hasElse ? out.newBlock() : otherwise;
        expressions.branch(choice.condition(), then, otherwise, choice.location());
        out.moveTo(then);
        lower(choice.then());
        if (hasElse) {
            out.fallInto(join);
            out.moveTo(otherwise);
            lower(choice.otherwise());
        }
        out.continueIn(join);
    }

    private void loop(Stmt.Loop loop) {
        Block head = out.newBlock();
        out.locate(loop.location());
        out.continueIn(head);
        if (loop.testsFirst()) {
            Block body = out.newBlock();
            lower(loop.test());
            expressions.branch(loop.condition(), body, block(loop.exit()), loop.location());
            out.moveTo(body);
        }
        lower(loop.body());
        out.continueIn(block(loop.next()));
        lower(loop.step());
        if (loop.testsFirst()) {
            out.locate(loop.location());
            out.jump(head);
        } else {
            lower(loop.test());
            expressions.branch(loop.condition(), head, block(loop.exit()), loop.location());
        }
        out.moveTo(block(loop.exit()));
    }

    /** A binary search of the cases. */
    private void search(Stmt.Dispatch dispatch, Value value, List<Stmt.Case> cases) {
        if (cases.isEmpty()) {
            out.jump(block(dispatch.otherwise()));
        } else if (cases.size() == 1) {
            Stmt.Case only = cases.getFirst();
            out.branch(matches(value, only), block(only.label()), block(dispatch.otherwise()));
        } else {
            int middle = cases.size() / 2;
            Op less = ((ScalarType) dispatch.value().type()).isSigned() ? Op.LT_S : Op.LT_U;
            Block below = out.newBlock();
            Block above = out.newBlock();
            out.branch(
                    out.apply(
                            less,
                            value,
                            new Constant(value.type(), cases.get(middle).low())),
                    below,
                    above);
            out.moveTo(below);
            search(dispatch, value, cases.subList(0, middle));
            out.moveTo(above);
            search(dispatch, value, cases.subList(middle, cases.size()));
        }
    }

    private Value matches(Value value, Stmt.Case range) {
        Constant low = new Constant(value.type(), range.low());
        if (range.low() == range.high()) {
            return out.apply(Op.EQ, value, low);
        }
        return out.apply(
                Op.LE_U, out.apply(Op.SUB, value, low), new Constant(value.type(), range.high() - range.low()));
    }

    private void leave(Expr value, Location location) {
        Function function = out.block().function();
        List<Value> results = new ArrayList<>();
        if (value.type().isAggregate()) {
            Value target = function.entry().parameters().getFirst();
            places.store(new Reference(target, Space.PRIVATE, value.type().alignment(), false), value, location);
        } else {
            results.addAll(expressions.value(value));
        }
        if (results.isEmpty()) {
            for (Type type : function.results()) {
                results.add(new Undefined(type));
            }
        }
        out.locate(location);
        out.leave(results);
    }
}
