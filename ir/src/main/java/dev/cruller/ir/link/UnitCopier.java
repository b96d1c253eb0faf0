package dev.cruller.ir.link;

import dev.cruller.ir.Address;
import dev.cruller.ir.Block;
import dev.cruller.ir.Definition;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.KernelSignature;
import dev.cruller.ir.Parameter;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Unit;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Copies a unit, turning each reference into one to the copy of its definition. */
final class UnitCopier {
    private final SymbolTable symbols;
    private final Map<Function, Function> functions = new LinkedHashMap<>();
    private final Map<Variable, Variable> variables = new LinkedHashMap<>();
    private final Map<Block, Block> blocks = new HashMap<>();
    private final Map<Definition, Value> values = new HashMap<>();

    UnitCopier(SymbolTable symbols) {
        this.symbols = symbols;
    }

    Unit copy(Unit unit) {
        for (Variable old : unit.variables()) {
            variables.put(
                    old,
                    new Variable(old.name(), old.space(), old.size(), old.alignment(), old.linkage(), old.location()));
        }
        for (Function old : unit.functions()) {
            functions.put(old, old.emptyCopy());
        }
        variables.forEach(this::copyContents);
        functions.forEach(this::copyBody);
        return new Unit(
                List.copyOf(functions.values()),
                List.copyOf(variables.values()),
                unit.kernels().stream().map(this::copyOf).toList());
    }

    private void copyContents(Variable old, Variable copy) {
        copy.setLayout(old.layout());
        byte[] contents = old.contents();
        if (contents != null) {
            List<Variable.Relocation> relocations = new ArrayList<>();
            for (Variable.Relocation relocation : old.relocations()) {
                relocations.add(
                        new Variable.Relocation(relocation.offset(), copyOf(relocation.target()), relocation.addend()));
            }
            copy.initialize(contents, relocations);
        }
    }

    /** Operands are replaced last, since a definition may lie in a later block than its use. */
    private void copyBody(Function old, Function copy) {
        for (Block block : old.blocks()) {
            copyDefinitions(block, copy.addBlock());
        }
        for (Block block : old.blocks()) {
            Block target = copyOf(block);
            for (Instruction instruction : target.instructions()) {
                instruction.replaceOperands(this::copyOf);
            }
            if (block.isTerminated()) {
                target.setTerminator(copyOf(block.terminator()));
            }
        }
    }

    private void copyDefinitions(Block old, Block copy) {
        blocks.put(old, copy);
        for (int i = 0; i < old.parameters().size(); i++) {
            Parameter parameter = old.parameters().get(i);
            values.put(
                    parameter,
                    i < copy.parameters().size() ? copy.parameters().get(i) : copy.addParameter(parameter.type()));
        }
        for (Instruction instruction : old.instructions()) {
            Detail detail =
                    switch (instruction.detail()) {
                        case Detail.Callee(Function callee) -> new Detail.Callee(copyOf(callee));
                        case Detail.Enqueue(Detail.Enqueue.Kind kind, Function block)
                        when block != null -> new Detail.Enqueue(kind, copyOf(block));
                        case Detail other -> other;
                    };
            Value[] operands = instruction.operands().toArray(new Value[0]);
            values.put(
                    instruction,
                    copy.append(instruction.op(), instruction.type(), detail, instruction.location(), operands));
        }
    }

    private Terminator copyOf(Terminator terminator) {
        return switch (terminator) {
            case Terminator.Jump jump -> new Terminator.Jump(copyOf(jump.edge()), jump.location());
            case Terminator.Branch branch ->
                new Terminator.Branch(
                        copyOf(branch.condition()),
                        copyOf(branch.ifTrue()),
                        copyOf(branch.ifFalse()),
                        branch.location());
            case Terminator.Return leave -> new Terminator.Return(copyOf(leave.values()), leave.location());
            case Terminator.Trap trap -> trap;
        };
    }

    private Edge copyOf(Edge edge) {
        return new Edge(copyOf(edge.target()), copyOf(edge.arguments()));
    }

    private Block copyOf(Block block) {
        return Objects.requireNonNull(blocks.get(block));
    }

    private List<Value> copyOf(List<Value> list) {
        return list.stream().map(this::copyOf).toList();
    }

    private Value copyOf(Value value) {
        if (value instanceof Address address) {
            return new Address(copyOf(address.variable()));
        }
        return value instanceof Definition definition ? Objects.requireNonNull(values.get(definition)) : value;
    }

    /** Built-in, private and local variables refer to nothing that linking changes, and are shared. */
    private Variable copyOf(Variable variable) {
        return variables.getOrDefault(symbols.definitionOf(variable), variable);
    }

    private Function copyOf(Function function) {
        return functions.getOrDefault(symbols.definitionOf(function), function);
    }

    private KernelSignature copyOf(KernelSignature kernel) {
        return new KernelSignature(
                kernel.name(),
                copyOf(kernel.function()),
                kernel.parameters(),
                kernel.attributes(),
                kernel.requiredLocalSize(),
                kernel.requiredSubGroupSize(),
                kernel.uniformGroups(),
                kernel.isBlock());
    }
}
