package dev.cruller.backend.lower;

import dev.cruller.backend.analysis.Graph;
import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.backend.opt.FoldingBuilder;
import dev.cruller.backend.ssa.Cleanup;
import dev.cruller.ir.Address;
import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Definition;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Element;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Op;
import dev.cruller.ir.Parameter;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/**
 * Replaces each pointer by an object number and an offset, so that each half is folded and analysed apart. Afterwards
 * a pointer exists only as a {@link Op#POINTER} right before the instruction that uses it.
 */
public final class SplitPointers {
    private static final Constant NO_OBJECT = Constant.i32(0);
    private static final Constant START = Constant.i64(0);

    private final ObjectTable objects;
    private final UnaryOperator<Function> callees;
    private final FoldingBuilder out;
    private final Map<Value, List<Value>> pieces = new HashMap<>();
    private final Map<Value, List<List<Value>>> tuples = new HashMap<>();

    private SplitPointers(ObjectTable objects, UnaryOperator<Function> callees, Block entry) {
        this.objects = objects;
        this.callees = callees;
        this.out = new FoldingBuilder(entry);
    }

    /** Takes {@code callees} to give, for a called function, its form with split pointers. */
    public static Function run(Function source, ObjectTable objects, UnaryOperator<Function> callees) {
        Function result = new Function(
                source.name(),
                split(source.parameters()),
                split(source.results()),
                Linkage.INTERNAL,
                source.location());
        List<Block> order = new Graph(source).order();
        Map<Block, Block> blocks = new HashMap<>();
        for (Block block : order) {
            blocks.put(block, result.addBlock());
        }
        SplitPointers pass = new SplitPointers(objects, callees, result.entry());
        for (Block block : order) {
            pass.copy(block, blocks);
        }
        return Cleanup.run(result);
    }

    private static List<Type> split(List<Type> types) {
        List<Type> result = new ArrayList<>();
        for (Type type : types) {
            result.addAll(type == Type.POINTER ? List.of(Type.I32, Type.I64) : List.of(type));
        }
        return result;
    }

    private void copy(Block source, Map<Block, Block> blocks) {
        Block block = Objects.requireNonNull(blocks.get(source));
        out.moveTo(block);
        List<Type> types = new ArrayList<>();
        for (Parameter parameter : source.parameters()) {
            types.add(parameter.type());
        }
        if (block != block.function().entry()) {
            split(types).forEach(block::addParameter);
        }
        List<List<Value>> parameters = regroup(types, List.copyOf(block.parameters()));
        for (int i = 0; i < parameters.size(); i++) {
            pieces.put(source.parameters().get(i), parameters.get(i));
        }
        for (Instruction instruction : source.instructions()) {
            out.at(instruction.location());
            pieces.put(instruction, translate(instruction));
        }
        out.at(source.terminator().location());
        List<Edge> edges = new ArrayList<>();
        for (Edge edge : source.terminator().edges()) {
            edges.add(new Edge(Objects.requireNonNull(blocks.get(edge.target())), flatten(edge.arguments())));
        }
        switch (source.terminator()) {
            case Terminator.Jump _ -> out.jump(edges.getFirst());
            case Terminator.Branch branch -> out.branch(plain(branch.condition()), edges.get(0), edges.get(1));
            case Terminator.Return exit -> out.leave(flatten(exit.values()));
            case Terminator.Trap _ -> out.trap();
        }
    }

    private List<Value> translate(Instruction instruction) {
        List<Value> operands = instruction.operands();
        boolean onPointers = !operands.isEmpty() && operands.getLast().type() == Type.POINTER;
        return switch (instruction.op()) {
            case UNSET -> List.of();
            case OFFSET -> {
                List<Value> base = pieces(operands.get(0));
                yield List.of(base.get(0), out.apply(Op.ADD, base.get(1), plain(operands.get(1))));
            }
            case POINTER_TO_INT -> List.of(address(operands.getFirst()));
            case INT_TO_POINTER -> locate(plain(operands.getFirst()));
            case PART ->
                Objects.requireNonNull(tuples.get(operands.getFirst()))
                        .get(((Detail.Index) instruction.detail()).value());
            case LOAD -> load(instruction, (Detail.Access) instruction.detail());
            case STORE -> store(operands, (Detail.Access) instruction.detail());
            case CALL -> {
                Function callee = ((Detail.Callee) instruction.detail()).function();
                yield results(
                        instruction, regroup(callee.results(), out.call(callees.apply(callee), flatten(operands))));
            }
            case SELECT -> onPointers ? select(operands) : keep(instruction);
            case EQ, NE -> onPointers ? compare(instruction.op(), operands.get(0), operands.get(1)) : keep(instruction);
            case HOOK -> instruction.type() == Type.POINTER ? passOn(instruction) : keep(instruction);
            default -> keep(instruction);
        };
    }

    /** A hook that gives a pointer gives its first operand, and from here on sees only its offset. */
    private List<Value> passOn(Instruction hook) {
        List<Value> halves = pieces(hook.operand(0));
        return List.of(
                halves.get(0), out.emit(Op.HOOK, Type.I64, hook.detail(), halves.get(1), plain(hook.operand(1))));
    }

    private List<Value> keep(Instruction instruction) {
        Value[] operands = new Value[instruction.operandCount()];
        for (int i = 0; i < operands.length; i++) {
            Value operand = instruction.operand(i);
            operands[i] = operand.type() == Type.POINTER ? pointer(operand) : plain(operand);
        }
        return List.of(out.emit(instruction.op(), instruction.type(), instruction.detail(), operands));
    }

    private List<Value> select(List<Value> operands) {
        Value condition = plain(operands.get(0));
        List<Value> a = pieces(operands.get(1));
        List<Value> b = pieces(operands.get(2));
        return List.of(
                out.apply(Op.SELECT, condition, a.get(0), b.get(0)),
                out.apply(Op.SELECT, condition, a.get(1), b.get(1)));
    }

    private List<Value> compare(Op op, Value a, Value b) {
        return List.of(
                pieces(a).get(0).equals(pieces(b).get(0))
                        ? out.apply(op, pieces(a).get(1), pieces(b).get(1))
                        : out.apply(op, address(a), address(b)));
    }

    private List<Value> load(Instruction instruction, Detail.Access access) {
        List<List<Value>> loaded = new ArrayList<>();
        for (Value value : out.load(asIntegers(access), pointer(instruction.operand(0)))) {
            loaded.add(access.element() == Element.POINTER ? locate(value) : List.of(value));
        }
        return results(instruction, loaded);
    }

    private List<Value> store(List<Value> operands, Detail.Access access) {
        List<Value> values = new ArrayList<>();
        for (Value value : operands.subList(1, operands.size())) {
            values.add(value.type() == Type.POINTER ? address(value) : plain(value));
        }
        out.store(asIntegers(access), pointer(operands.getFirst()), values);
        return List.of();
    }

    private static Detail.Access asIntegers(Detail.Access access) {
        return access.element() == Element.POINTER
                ? new Detail.Access(
                        Element.I64, access.count(), access.space(), access.alignment(), access.isVolatile())
                : access;
    }

    private List<Value> results(Instruction instruction, List<List<Value>> results) {
        tuples.put(instruction, results);
        return results.size() == 1 ? results.getFirst() : List.of();
    }

    private static List<List<Value>> regroup(List<Type> types, List<Value> flat) {
        List<List<Value>> groups = new ArrayList<>();
        int next = 0;
        for (Type type : types) {
            int count = type == Type.POINTER ? 2 : 1;
            groups.add(flat.subList(next, next + count));
            next += count;
        }
        return groups;
    }

    private List<Value> locate(Value address) {
        Value object = address.equals(START) ? NO_OBJECT : out.convert(Op.LOCATE, Type.I32, address);
        return List.of(object, out.apply(Op.SUB, address, out.convert(Op.BASE, Type.I64, object)));
    }

    private Value address(Value pointer) {
        List<Value> halves = pieces(pointer);
        return out.apply(Op.ADD, out.convert(Op.BASE, Type.I64, halves.get(0)), halves.get(1));
    }

    private Value pointer(Value pointer) {
        return out.emit(Op.POINTER, Type.POINTER, Detail.NONE, pieces(pointer).toArray(new Value[0]));
    }

    private Value plain(Value value) {
        return pieces(value).getFirst();
    }

    private List<Value> flatten(List<Value> values) {
        List<Value> flat = new ArrayList<>();
        for (Value value : values) {
            flat.addAll(pieces(value));
        }
        return flat;
    }

    /** An unset value becomes zero here, so that both kinds of code agree on it. */
    private List<Value> pieces(Value value) {
        if (value instanceof Definition) {
            return Objects.requireNonNull(pieces.get(value));
        }
        if (value instanceof Address address) {
            return List.of(Constant.i32(objects.number(address.variable())), START);
        }
        return value.type() == Type.POINTER
                ? List.of(NO_OBJECT, START)
                : List.of(value instanceof Constant ? value : Constant.zero(value.type()));
    }
}
