package dev.cruller.ir.text;

import dev.cruller.ir.Address;
import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Location;
import dev.cruller.ir.Op;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Type;
import dev.cruller.ir.Undefined;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Reads the blocks of one function. A value may be used on a line above its definition. */
final class BodyParser {
    private final Function function;
    private final Map<String, Function> functions;
    private final Map<String, Variable> variables;
    private final Map<String, Block> blocks = new HashMap<>();
    private final Map<String, Value> values = new HashMap<>();
    private final List<Runnable> deferred = new ArrayList<>();

    BodyParser(Function function, Map<String, Function> functions, Map<String, Variable> variables) {
        this.function = function;
        this.functions = functions;
        this.variables = variables;
    }

    void read(List<IrLine> lines) {
        Block open = null;
        for (IrLine line : lines) {
            if (line.endsWith(":") != (open == null)) {
                throw line.error(open == null ? "expected the label of a block" : "the block above has no terminator");
            }
            if (open == null) {
                open = label(line);
            } else if (Set.of("jump", "branch", "return", "trap").contains(line.peek())) {
                Block block = open;
                deferred.add(() -> {
                    block.setTerminator(terminator(line));
                    line.end();
                });
                open = null;
            } else {
                instruction(line, open);
            }
        }
        if (open != null) {
            throw lines.getLast().error("the last block has no terminator");
        }
        deferred.forEach(Runnable::run);
    }

    private Block label(IrLine line) {
        boolean isEntry = function.blocks().isEmpty();
        Block block = function.addBlock();
        line.define(line.word(), block, blocks);
        List<Map.Entry<String, Type>> parameters = line.peek().equals("(")
                ? line.list(() -> Map.entry(line.word(), line.expect(":").constant(Type.class)))
                : List.of();
        if (isEntry && !parameters.stream().map(Map.Entry::getValue).toList().equals(function.parameters())) {
            throw line.error("the entry block must have the function's parameters");
        }
        for (int i = 0; i < parameters.size(); i++) {
            Value parameter = isEntry
                    ? block.parameters().get(i)
                    : block.addParameter(parameters.get(i).getValue());
            line.define(parameters.get(i).getKey(), parameter, values);
        }
        line.expect(":").end();
        return block;
    }

    private void instruction(IrLine line, Block block) {
        String name = line.peek().startsWith("%") ? line.word() : null;
        Type type = name == null ? Type.VOID : line.expect(":").constant(Type.class);
        Op op = (name == null ? line : line.expect("=")).constant(Op.class);
        Detail detail = DetailText.read(op, line, functions, variables);
        List<Supplier<Value>> operands = operands(line);
        Instruction instruction = block.append(op, type, detail, location(line), placeholders(operands.size()));
        line.end();
        if (name != null) {
            line.define(name, instruction, values);
        }
        Iterator<Supplier<Value>> pending = operands.iterator();
        deferred.add(() -> instruction.replaceOperands(_ -> pending.next().get()));
    }

    private static Value[] placeholders(int count) {
        Value[] operands = new Value[count];
        Arrays.fill(operands, new Undefined(Type.VOID));
        return operands;
    }

    private Terminator terminator(IrLine line) {
        return switch (line.word()) {
            case "jump" -> new Terminator.Jump(edge(line), location(line));
            case "branch" ->
                new Terminator.Branch(
                        operand(line).get(), edge(line.expect(",")), edge(line.expect(",")), location(line));
            case "return" ->
                new Terminator.Return(operands(line).stream().map(Supplier::get).toList(), location(line));
            default -> new Terminator.Trap(location(line));
        };
    }

    private Edge edge(IrLine line) {
        Block target = line.lookUp(blocks);
        return line.peek().equals("(")
                ? new Edge(target, line.list(() -> operand(line).get()))
                : new Edge(target);
    }

    private Location location(IrLine line) {
        return line.location(function.location().file());
    }

    private List<Supplier<Value>> operands(IrLine line) {
        return line.atEnd() || line.peek().equals("at") ? List.of() : line.separated(() -> operand(line));
    }

    private Supplier<Value> operand(IrLine line) {
        if (line.peek().startsWith("%")) {
            String name = line.word();
            return () -> line.lookUp(name, values);
        }
        Value value = line.peek().startsWith("$") ? new Address(line.lookUp(variables)) : constant(line);
        return () -> value;
    }

    private static Value constant(IrLine line) {
        Type type = line.constant(Type.class);
        if (line.accept("undefined")) {
            return new Undefined(type);
        }
        if (!type.isFloat() || line.peek().startsWith("0x")) {
            return new Constant(type, line.number());
        }
        String digits = line.word();
        try {
            return type == Type.F32 ? Constant.f32(Float.parseFloat(digits)) : Constant.f64(Double.parseDouble(digits));
        } catch (NumberFormatException e) {
            throw line.error("expected a number but found '" + digits + "'");
        }
    }
}
