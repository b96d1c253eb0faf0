package dev.cruller.spirv.debug;

import dev.cruller.ir.DataLayout;
import dev.cruller.ir.Demangler;
import dev.cruller.ir.Location;
import dev.cruller.spirv.read.Opcode;
import dev.cruller.spirv.read.SpirvFunction;
import dev.cruller.spirv.read.SpirvInstruction;
import dev.cruller.spirv.read.SpirvModule;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The variable of the source that each variable or parameter of a module stands for. */
public final class DeclaredVariables {
    /** Only a parameter has this operand. Its value is of no use: DPC++ writes a literal where an id belongs. */
    private static final int PARAMETER_NUMBER = 7;

    private final SpirvModule module;
    private final Map<Integer, DebugNode> byId = new HashMap<>();
    private final Map<SpirvInstruction, Integer> inSight = new HashMap<>();
    private final Map<Integer, Optional<DataLayout>> layouts = new HashMap<>();

    public DeclaredVariables(SpirvModule module) {
        this.module = module;
        for (SpirvInstruction instruction : module.globals()) {
            if (DebugNode.of(module, instruction) instanceof DebugNode node
                    && node.kind() == DebugNode.GLOBAL_VARIABLE) {
                byId.putIfAbsent(node.word(7), node);
            }
        }
        module.functions().forEach(this::scan);
        module.functions().forEach(this::followScopes);
    }

    private void scan(SpirvFunction function) {
        for (SpirvInstruction instruction : function.body()) {
            if (DebugNode.of(module, instruction) instanceof DebugNode node
                    && node.node(0) instanceof DebugNode variable
                    && variable.kind() == DebugNode.LOCAL_VARIABLE
                    && (node.kind() == DebugNode.DECLARE
                            || (node.kind() == DebugNode.VALUE && isParameter(node.word(1))))) {
                byId.putIfAbsent(node.word(1), variable);
            }
        }
        // Unoptimised code describes only the variable in which it keeps a parameter.
        for (SpirvInstruction store : function.body()) {
            if (store.opcode() == Opcode.STORE
                    && isParameter(store.word(1))
                    && byId.get(uncast(store.word(0))) instanceof DebugNode variable) {
                byId.putIfAbsent(store.word(1), variable);
            }
        }
    }

    /** Notes the last variable that each instruction can see. For a variable's own, that is the one before it. */
    private void followScopes(SpirvFunction function) {
        Map<Integer, Integer> lastOfScope = new HashMap<>();
        Set<SpirvInstruction> isDeclared = new HashSet<>();
        DebugNode scope = null;
        int last = 0;
        for (SpirvInstruction instruction : function.body()) {
            DebugNode node = DebugNode.of(module, instruction);
            if (node == null) {
                if (instruction.opcode() != Opcode.VARIABLE) {
                    inSight.put(instruction, last);
                }
            } else if (node.kind() == DebugNode.SCOPE) {
                scope = node.node(0);
                last = lastIn(scope, lastOfScope);
            } else if (node.kind() == DebugNode.DECLARE
                    && node.node(0) instanceof DebugNode variable
                    && module.find(node.word(1)) instanceof SpirvInstruction declared
                    && isDeclared.add(declared)) {
                inSight.put(declared, lastIn(variable.node(5), lastOfScope));
                lastOfScope.put(variable.word(5), declared.id());
                last = lastIn(scope, lastOfScope);
            }
        }
    }

    private static int lastIn(@Nullable DebugNode scope, Map<Integer, Integer> lastOfScope) {
        for (DebugNode each : DebugNode.scopes(scope)) {
            if (lastOfScope.get(each.instruction().id()) instanceof Integer last) {
                return last;
            }
        }
        return 0;
    }

    /** The id of the variable whose declaration an instruction stands for, unless it is a parameter; otherwise zero. */
    public int declaredBy(SpirvInstruction instruction) {
        return DebugNode.of(module, instruction) instanceof DebugNode node
                        && node.kind() == DebugNode.DECLARE
                        && node.node(0) instanceof DebugNode variable
                        && variable.count() <= PARAMETER_NUMBER
                        && module.find(node.word(1)) instanceof SpirvInstruction declared
                        && declared.opcode() == Opcode.VARIABLE
                ? declared.id()
                : 0;
    }

    /** The id of the last declared variable that an instruction can see, or zero. */
    public int inSight(SpirvInstruction instruction) {
        return inSight.getOrDefault(instruction, 0);
    }

    private int uncast(int pointer) {
        return module.find(pointer) instanceof SpirvInstruction cast && cast.opcode() == Opcode.PTR_CAST_TO_GENERIC
                ? cast.word(0)
                : pointer;
    }

    private boolean isParameter(int id) {
        return module.find(id) instanceof SpirvInstruction definition
                && definition.opcode() == Opcode.FUNCTION_PARAMETER;
    }

    /** From the debug information, or else from an {@code OpName}; empty if there is neither. */
    public String name(int id) {
        String declared = byId.get(id) instanceof DebugNode variable ? variable.text(0) : "";
        String name = declared.isEmpty() ? Demangler.demangle(module.text(id)) : declared;
        // This is how DPC++ names what a kernel captures.
        return name.startsWith("_arg_") ? name.substring("_arg_".length()) : name;
    }

    public @Nullable DeclaredType type(int id) {
        return byId.get(id) instanceof DebugNode variable ? new DeclaredType(variable.node(1), layouts) : null;
    }

    /** Gives {@code otherwise} if the module does not say. */
    public Location location(int id, Location otherwise) {
        return byId.get(id) instanceof DebugNode variable && variable.number(3) > 0
                ? new Location(variable.file(2), variable.number(3), Math.max(1, variable.number(4)))
                : otherwise;
    }
}
