package dev.cruller.ir.text;

import dev.cruller.ir.Address;
import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Definition;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Location;
import dev.cruller.ir.Parameter;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Type;
import dev.cruller.ir.Undefined;
import dev.cruller.ir.Value;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.StringJoiner;

/** Prints one function. */
final class FunctionPrinter {
    private final Function function;
    private final Symbols symbols;
    private final IdentityHashMap<Definition, String> values = new IdentityHashMap<>();
    private final IdentityHashMap<Block, String> blocks = new IdentityHashMap<>();

    FunctionPrinter(Function function, Symbols symbols) {
        this.function = function;
        this.symbols = symbols;
        for (Block block : function.blocks()) {
            blocks.put(block, "block" + blocks.size());
            for (Parameter parameter : block.parameters()) {
                values.put(parameter, "%" + values.size());
            }
            for (Instruction instruction : block.instructions()) {
                if (instruction.type() != Type.VOID) {
                    values.put(instruction, "%" + values.size());
                }
            }
        }
    }

    String print() {
        StringBuilder text = new StringBuilder("function " + symbols.name(function) + types(function.parameters())
                + " -> " + types(function.results()) + " " + Spelling.of(function.linkage())
                + Spelling.location(function.location(), "") + (function.assumesFinite() ? " finite" : ""));
        if (function.blocks().isEmpty()) {
            return text + "\n";
        }
        text.append(" {\n");
        for (Block block : function.blocks()) {
            StringJoiner parameters = new StringJoiner(", ", "(", ")").setEmptyValue("");
            for (Parameter parameter : block.parameters()) {
                parameters.add(declare(parameter));
            }
            text.append(name(block)).append(parameters).append(":\n");
            for (Instruction instruction : block.instructions()) {
                text.append("  ").append(print(instruction)).append('\n');
            }
            text.append("  ")
                    .append(block.isTerminated() ? print(block.terminator()) : "; no terminator")
                    .append('\n');
        }
        return text.append("}\n").toString();
    }

    String name(Block block) {
        return blocks.getOrDefault(block, "missing_" + block);
    }

    String print(Instruction instruction) {
        String result = instruction.type() == Type.VOID ? "" : declare(instruction) + " = ";
        String detail = DetailText.print(instruction.detail(), symbols);
        return result
                + Spelling.of(instruction.op())
                + (detail.isEmpty() ? "" : "[" + detail + "]")
                + list(instruction.operands(), " ", "")
                + location(instruction.location());
    }

    String print(Terminator terminator) {
        String text =
                switch (terminator) {
                    case Terminator.Jump jump -> "jump " + edge(jump.edge());
                    case Terminator.Branch branch ->
                        "branch " + value(branch.condition()) + ", " + edge(branch.ifTrue()) + ", "
                                + edge(branch.ifFalse());
                    case Terminator.Return leave -> "return" + list(leave.values(), " ", "");
                    case Terminator.Trap _ -> "trap";
                };
        return text + location(terminator.location());
    }

    private String location(Location location) {
        return Spelling.location(location, function.location().file());
    }

    private String edge(Edge edge) {
        return name(edge.target()) + list(edge.arguments(), "(", ")");
    }

    private String declare(Definition definition) {
        return value(definition) + ": " + Spelling.of(definition.type());
    }

    private String list(List<Value> list, String before, String after) {
        StringJoiner text = new StringJoiner(", ", before, after).setEmptyValue("");
        for (Value value : list) {
            text.add(value(value));
        }
        return text.toString();
    }

    private String value(Value value) {
        return switch (value) {
            case Definition definition -> values.getOrDefault(definition, "%missing_" + definition.id());
            case Address address -> symbols.name(address.variable());
            case Undefined undefined -> Spelling.of(undefined.type()) + " undefined";
            case Constant constant -> Spelling.of(constant.type()) + " " + number(constant);
        };
    }

    /** A NaN is written as its bits, which keeps its payload. */
    private static String number(Constant constant) {
        return switch (constant.type()) {
            case F32 ->
                Float.isNaN(constant.asFloat())
                        ? "0x" + Integer.toHexString((int) constant.bits())
                        : Float.toString(constant.asFloat());
            case F64 ->
                Double.isNaN(constant.asDouble())
                        ? "0x" + Long.toHexString(constant.bits())
                        : Double.toString(constant.asDouble());
            default -> Long.toString(constant.bits());
        };
    }

    private static String types(List<Type> types) {
        StringJoiner text = new StringJoiner(", ", "(", ")");
        for (Type type : types) {
            text.add(Spelling.of(type));
        }
        return text.toString();
    }
}
