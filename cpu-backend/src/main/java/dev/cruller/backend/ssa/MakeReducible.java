package dev.cruller.backend.ssa;

import dev.cruller.backend.analysis.Graph;
import dev.cruller.ir.Address;
import dev.cruller.ir.Block;
import dev.cruller.ir.Builder;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Definition;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Element;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Location;
import dev.cruller.ir.Op;
import dev.cruller.ir.Parameter;
import dev.cruller.ir.Space;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Gives every cycle one way in. Where a {@code goto} enters a loop from the side, all backward edges are sent through
 * one dispatcher at the top of the function. Values that pass between blocks go through variables meanwhile.
 */
public final class MakeReducible {
    private final Function function;
    private final Graph graph;
    private final Map<Value, Address> homes = new HashMap<>();

    private MakeReducible(Function function, Graph graph) {
        this.function = function;
        this.graph = graph;
    }

    public static Function run(Function function) {
        if (new Graph(function).isReducible()) {
            return function;
        }
        Block entry = function.entry();
        Blocks.splitBefore(entry, 0);
        for (Block block : new Graph(function).order()) {
            for (Edge edge : block.terminator().edges()) {
                Blocks.splitEdge(edge, block.terminator().location());
            }
        }
        MakeReducible pass = new MakeReducible(function, new Graph(function));
        pass.demote();
        pass.dispatch();
        return Promote.run(function, false);
    }

    private void demote() {
        for (Block block : graph.order()) {
            Uses.forEach(block, value -> {
                if (value instanceof Definition definition && definition.block() != block) {
                    home(definition);
                }
            });
        }
        for (Block block : graph.order()) {
            demote(block);
        }
        for (Block block : graph.order().subList(1, graph.order().size())) {
            block.parameters().clear();
        }
    }

    private void demote(Block block) {
        List<Instruction> old = new ArrayList<>(block.instructions());
        block.instructions().clear();
        Builder builder = new Builder(block);
        UnaryOperator<Value> fetch = value -> value instanceof Definition definition
                        && (definition.block() != block || definition instanceof Parameter)
                ? load(builder, definition)
                : value;
        if (block == function.entry()) {
            for (Parameter parameter : block.parameters()) {
                store(builder, parameter, parameter);
            }
        }
        for (Instruction instruction : old) {
            instruction.replaceOperands(fetch);
            block.adopt(instruction);
            if (homes.containsKey(instruction)) {
                store(builder, instruction, instruction);
            }
        }
        Uses.replaceInTerminator(block, fetch);
        for (Edge edge : block.terminator().edges()) {
            for (int i = 0; i < edge.arguments().size(); i++) {
                store(
                        builder,
                        edge.target().parameters().get(i),
                        edge.arguments().get(i));
            }
            edge.arguments().clear();
        }
    }

    private void dispatch() {
        Edge start = function.entry().terminator().edges().getFirst();
        Block dispatcher = function.addBlock();
        Parameter choice = dispatcher.addParameter(Type.I32);
        Builder builder = new Builder(dispatcher);
        Set<Block> dispatched = new HashSet<>();
        for (Block block : graph.order()) {
            for (Edge edge : block.terminator().edges()) {
                Block target = edge.target();
                if (graph.position(target) > graph.position(block)) {
                    continue;
                }
                Constant number = Constant.i32(graph.position(target));
                if (dispatched.add(target)) {
                    Block next = builder.newBlock();
                    builder.branch(builder.apply(Op.EQ, choice, number), target, next);
                    builder.moveTo(next);
                }
                edge.setTarget(dispatcher);
                edge.arguments().add(number);
            }
        }
        builder.jump(start.target());
        start.setTarget(dispatcher);
        start.arguments().add(Constant.i32(0));
    }

    private Address home(Definition value) {
        return homes.computeIfAbsent(
                value, _ -> new Address(new Variable("", Space.PRIVATE, 8, 8, Linkage.INTERNAL, Location.NONE)));
    }

    private Value load(Builder builder, Definition value) {
        Value held = builder.load(access(value.type()), home(value)).getFirst();
        return value.type() == Type.BOOL ? builder.apply(Op.NE, held, Constant.i32(0)) : held;
    }

    private void store(Builder builder, Definition target, Value value) {
        Value held =
                value.type() == Type.BOOL ? builder.apply(Op.SELECT, value, Constant.i32(1), Constant.i32(0)) : value;
        builder.store(access(value.type()), home(target), List.of(held));
    }

    private static Detail.Access access(Type type) {
        Element element = type == Type.BOOL ? Element.I32 : Element.valueOf(type.name());
        return new Detail.Access(element, 1, Space.PRIVATE, element.size(), false);
    }
}
