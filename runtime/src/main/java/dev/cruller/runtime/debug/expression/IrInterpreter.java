package dev.cruller.runtime.debug.expression;

import dev.cruller.backend.arithmetic.Evaluator;
import dev.cruller.ir.Address;
import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Definition;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Undefined;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import dev.cruller.runtime.debug.value.Datum;
import dev.cruller.runtime.debug.value.DebugException;
import dev.cruller.runtime.debug.value.MemoryArea;
import dev.cruller.runtime.debug.value.MemoryView;
import dev.cruller.runtime.debug.value.MemoryView.Word;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Runs the IR of one expression, with the functions that it calls. Unset bits pass from operands to results. */
final class IrInterpreter {
    private static final int MOST_BLOCKS = 1_000_000;

    /** Each bit of their result rises or stays as an operand's bit rises, so two trials tell which are unset. */
    private static final Set<Op> BITWISE = EnumSet.of(Op.AND, Op.OR, Op.TRUNCATE, Op.EXTEND_S, Op.EXTEND_U, Op.BITCAST);

    private static final Set<Op> SHIFTS = EnumSet.of(Op.SHL, Op.SHR_S, Op.SHR_U);

    private final Viewpoint from;
    private final MemoryView memory;
    private final Map<Variable, Long> addresses = new HashMap<>();
    private final Map<Definition, List<Word>> values = new HashMap<>();
    private int blocks;
    private boolean dependsOnUnset;

    IrInterpreter(Viewpoint from) {
        this.from = from;
        memory = from.memory();
    }

    /** Whether it stopped early, at a branch on an unset value. */
    boolean dependsOnUnset() {
        return dependsOnUnset;
    }

    static DebugException unsetAddress() {
        return new DebugException("its address depends on an unset value");
    }

    long addressOf(Variable variable) {
        return addresses.computeIfAbsent(variable, this::place);
    }

    private long place(Variable variable) {
        if (isDeclaredAnew(variable) && from.variables().get(variable.name()) instanceof Datum datum) {
            return datum.address();
        }
        long address = memory.allocate(variable.size());
        byte[] contents = variable.contents();
        for (int i = 0; contents != null && i < contents.length; i++) {
            memory.setCell(address + i, contents[i] & 0xff);
        }
        return address;
    }

    private static boolean isDeclaredAnew(Variable variable) {
        return variable.location().file().equals(ExpressionSource.FILE);
    }

    void run(Function function) {
        call(function, List.of());
    }

    private List<Word> call(Function function, List<Word> arguments) {
        if (function.blocks().isEmpty()) {
            throw new DebugException(function.name() + " is defined in another file");
        }
        Block block = function.entry();
        for (List<Word> given = arguments; ; ) {
            if (++blocks > MOST_BLOCKS) {
                throw new DebugException("the expression takes too long");
            }
            for (int i = 0; i < given.size(); i++) {
                values.put(block.parameters().get(i), List.of(given.get(i)));
            }
            for (Instruction instruction : block.instructions()) {
                values.put(instruction, execute(instruction));
                if (dependsOnUnset) {
                    return List.of();
                }
            }
            Edge edge;
            switch (block.terminator()) {
                case Terminator.Jump jump -> edge = jump.edge();
                case Terminator.Branch branch -> {
                    Word condition = word(branch.condition());
                    if (condition.unset() != 0) {
                        dependsOnUnset = true;
                        return List.of();
                    }
                    edge = condition.bits() != 0 ? branch.ifTrue() : branch.ifFalse();
                }
                case Terminator.Return exit -> {
                    return words(exit.values());
                }
                case Terminator.Trap _ -> throw new DebugException("the expression traps");
            }
            given = words(edge.arguments());
            block = edge.target();
        }
    }

    @SuppressWarnings("EnumOrdinal") // SPACE_OF is defined by the ordinal.
    private List<Word> execute(Instruction instruction) {
        Op op = instruction.op();
        if (instruction.detail() instanceof Detail.Index(int index)) {
            return List.of(
                    Objects.requireNonNull(values.get(instruction.operand(0))).get(index));
        }
        List<Word> in = words(instruction.operands());
        if (op.isArithmetic()) {
            return List.of(arithmetic(instruction, in));
        }
        return switch (op) {
            case OFFSET ->
                List.of(new Word(
                        in.get(0).bits() + in.get(1).bits(),
                        (in.get(0).unset() | in.get(1).unset()) == 0 ? 0 : -1));
            case POINTER_TO_INT, INT_TO_POINTER, UNSET -> in;
            case SPACE_OF ->
                List.of(new Word(
                        (memory.areas().find(address(in.get(0)), 1) instanceof MemoryArea area
                                        ? area.space()
                                        : Space.GENERIC)
                                .ordinal(),
                        0));
            case RANGE_INFO -> List.of(new Word(range((Detail.Range) instruction.detail()), 0));
            case LOAD -> load((Detail.Access) instruction.detail(), address(in.get(0)));
            case STORE, COPY, FILL -> {
                write(instruction, in);
                yield List.of();
            }
            case CALL -> call(((Detail.Callee) instruction.detail()).function(), in);
            default -> {
                if (!op.isNote()) {
                    throw new DebugException(
                            "an expression cannot use atomics, barriers, clocks, printf, or the functions of groups, images and device queues");
                }
                yield in;
            }
        };
    }

    private long range(Detail.Range range) {
        if (from.range().isEmpty()) {
            throw new DebugException("no work-item is running");
        }
        return from.range().get(range.property().index(range.dimension()));
    }

    private List<Word> load(Detail.Access access, long address) {
        List<Word> loaded = new ArrayList<>();
        for (long i = 0; i < access.count(); i++) {
            loaded.add(memory.read(address + i * access.element().size(), access.element()));
        }
        return loaded;
    }

    private void write(Instruction instruction, List<Word> in) {
        // The debugger's own copy of an argument could be written, to no effect.
        if (instruction.operand(0) instanceof Address(Variable variable) && isDeclaredAnew(variable)) {
            throw MemoryView.cannotChange();
        }
        long to = address(in.get(0));
        if (instruction.detail() instanceof Detail.Access access) {
            int size = access.element().size();
            for (int i = 0; i < access.count(); i++) {
                memory.write(to + (long) i * size, size, in.get(1 + i));
            }
            return;
        }
        for (long i = 0; i < in.get(2).bits(); i++) {
            memory.setCell(
                    to + i,
                    instruction.op() == Op.COPY
                            ? memory.cell(address(in.get(1)) + i)
                            : (int) in.get(1).bits() & 0xff);
        }
    }

    private static long address(Word pointer) {
        if (pointer.unset() != 0) {
            throw unsetAddress();
        }
        return pointer.bits();
    }

    private static Word arithmetic(Instruction instruction, List<Word> in) {
        Op op = instruction.op();
        if (op == Op.SELECT && in.get(0).unset() == 0) {
            return in.get(in.get(0).bits() != 0 ? 1 : 2);
        }
        long low = compute(instruction, in, 0);
        if (in.stream().allMatch(word -> word.unset() == 0)) {
            return new Word(low, 0);
        }
        boolean isBitwise =
                BITWISE.contains(op) || (SHIFTS.contains(op) && in.get(1).unset() == 0);
        return new Word(low, isBitwise ? low ^ compute(instruction, in, -1) : -1);
    }

    private static long compute(Instruction instruction, List<Word> in, long forUnset) {
        Constant[] operands = new Constant[in.size()];
        for (int i = 0; i < operands.length; i++) {
            Word word = in.get(i);
            operands[i] = new Constant(
                    instruction.operand(i).type(), (word.bits() & ~word.unset()) | (forUnset & word.unset()));
        }
        return Evaluator.evaluate(instruction.op(), instruction.type(), operands)
                .bits();
    }

    private List<Word> words(List<Value> operands) {
        return operands.stream().map(this::word).toList();
    }

    private Word word(Value value) {
        return switch (value) {
            case Constant constant -> new Word(constant.bits(), 0);
            case Undefined _ -> new Word(0, -1);
            case Address address -> new Word(addressOf(address.variable()), 0);
            case Definition definition ->
                Objects.requireNonNull(values.get(definition)).getFirst();
        };
    }
}
