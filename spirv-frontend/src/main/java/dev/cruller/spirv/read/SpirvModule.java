package dev.cruller.spirv.read;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The instructions of a module, by id, by opcode and by function. Nothing changes it once it is read. */
public final class SpirvModule {
    private final int generator;
    private final Map<Integer, SpirvInstruction> definitions = new HashMap<>();
    private final Map<Integer, String> names = new HashMap<>();
    private final Map<Integer, InstructionSet> sets = new HashMap<>();
    private final Decorations decorations = new Decorations();
    private final List<SpirvInstruction> globals = new ArrayList<>();
    private final Map<Opcode, List<SpirvInstruction>> byOpcode = new EnumMap<>(Opcode.class);
    private final Map<Integer, SpirvFunction> functions = new LinkedHashMap<>();

    SpirvModule(int generator, List<SpirvInstruction> instructions) {
        this.generator = generator;
        instructions.forEach(this::define);
        for (Iterator<SpirvInstruction> rest = instructions.iterator(); rest.hasNext(); ) {
            SpirvInstruction next = rest.next();
            if (next.opcode() == Opcode.FUNCTION) {
                functions.put(next.id(), function(next, rest));
            } else {
                addGlobal(next);
            }
        }
        if (all(Opcode.MEMORY_MODEL).size() != 1) {
            throw new InvalidModuleException("the SPIR-V module is cut short or damaged: it needs one OpMemoryModel");
        }
        for (SpirvInstruction entry : all(Opcode.ENTRY_POINT)) {
            if (function(entry, entry.word(1)).body().isEmpty()) {
                throw entry.error("its function has no body");
            }
        }
    }

    private void define(SpirvInstruction instruction) {
        if (instruction.hasResult() && definitions.put(instruction.id(), instruction) != null) {
            throw instruction.error(SpirvInstruction.spell(instruction.id()) + " is defined twice");
        }
        if (instruction.opcode() == Opcode.UNSUPPORTED) {
            byOpcode.putIfAbsent(Opcode.UNSUPPORTED, new ArrayList<>(List.of(instruction)));
        }
    }

    private static SpirvFunction function(SpirvInstruction declaration, Iterator<SpirvInstruction> rest) {
        List<SpirvInstruction> parameters = new ArrayList<>();
        List<SpirvInstruction> body = new ArrayList<>();
        while (rest.hasNext()) {
            SpirvInstruction next = rest.next();
            if (next.opcode() == Opcode.FUNCTION_END) {
                return new SpirvFunction(declaration, parameters, body);
            } else if (next.opcode() == Opcode.LABEL || !body.isEmpty()) {
                body.add(next);
            } else if (next.opcode() == Opcode.FUNCTION_PARAMETER) {
                parameters.add(next);
            } else if (next.opcode().family() != Opcode.Family.LINE) {
                throw next.error("it stands before the first label of its function");
            }
        }
        throw declaration.error("the module ends inside this function");
    }

    private void addGlobal(SpirvInstruction instruction) {
        globals.add(instruction);
        byOpcode.computeIfAbsent(instruction.opcode(), _ -> new ArrayList<>()).add(instruction);
        switch (instruction.opcode()) {
            case NAME -> names.put(instruction.word(0), instruction.string(1));
            case STRING -> names.put(instruction.id(), instruction.string(0));
            case DECORATE -> decorations.add(instruction);
            case GROUP_DECORATE -> decorations.addGroup(instruction);
            case EXT_INST_IMPORT -> {
                if (InstructionSet.named(instruction.string(0)) instanceof InstructionSet set) {
                    sets.put(instruction.id(), set);
                }
            }
            default -> {}
        }
    }

    /** The number that Khronos gave the tool that made the module. */
    public int generator() {
        return generator;
    }

    /** What stands outside the functions, in order. */
    public List<SpirvInstruction> globals() {
        return globals;
    }

    /** The instructions of one kind outside the functions. */
    public List<SpirvInstruction> all(Opcode opcode) {
        return byOpcode.getOrDefault(opcode, List.of());
    }

    public Iterable<SpirvFunction> functions() {
        return functions.values();
    }

    public SpirvFunction function(SpirvInstruction user, int id) {
        SpirvFunction function = functions.get(id);
        if (function == null) {
            throw user.error(SpirvInstruction.spell(id) + " is not a function of the module");
        }
        return function;
    }

    public @Nullable SpirvInstruction find(int id) {
        return definitions.get(id);
    }

    public Decorations decorations() {
        return decorations;
    }

    /** The text of an {@code OpString}, or the name that an {@code OpName} gives; empty if there is none. */
    public String text(int id) {
        return names.getOrDefault(id, "");
    }

    /** The set of an extended instruction. */
    public InstructionSet setOf(SpirvInstruction extended) {
        InstructionSet set = sets.get(extended.word(0));
        if (set == null) {
            throw extended.error(SpirvInstruction.spell(extended.word(0)) + " is not an instruction set");
        }
        return set;
    }
}
