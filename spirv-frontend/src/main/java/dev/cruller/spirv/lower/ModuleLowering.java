package dev.cruller.spirv.lower;

import dev.cruller.ir.BuiltInLibrary;
import dev.cruller.ir.ConstantArithmetic;
import dev.cruller.ir.Demangler;
import dev.cruller.ir.Function;
import dev.cruller.ir.KernelSignature;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Location;
import dev.cruller.ir.Space;
import dev.cruller.ir.Type;
import dev.cruller.ir.Unit;
import dev.cruller.ir.Variable;
import dev.cruller.spirv.debug.SourcePlaces;
import dev.cruller.spirv.read.Decoration;
import dev.cruller.spirv.read.ModuleLimits;
import dev.cruller.spirv.read.Opcode;
import dev.cruller.spirv.read.SpirvFunction;
import dev.cruller.spirv.read.SpirvInstruction;
import dev.cruller.spirv.read.SpirvModule;
import dev.cruller.spirv.restore.NarrowAccesses;
import dev.cruller.spirv.restore.SinkLoads;
import dev.cruller.spirv.type.CompositeType;
import dev.cruller.spirv.type.SpirvType;
import dev.cruller.spirv.type.TypeTable;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lowers a whole module, and holds what its functions share. */
public final class ModuleLowering {
    private static final int LLVM_TRANSLATOR = 6;
    private static final int OPENCL_C = 3;
    /** The linkage type that LLVM's translator leaves on its own helpers. */
    private static final int TRANSLATORS_INTERNAL = 0x7ffffffe;

    private static final List<Linkage> LINKAGES = List.of(Linkage.EXPORTED, Linkage.IMPORTED, Linkage.INLINE);

    private final SpirvModule module;
    private final Map<Integer, Long> specialized;
    private final BuiltInLibrary library;
    private final ConstantArithmetic arithmetic;
    private final TypeTable types;
    private final SourcePlaces places;
    private final VariableLowering variables;
    private final BlockKernels blocks;
    private final boolean uniformGroups;
    private final Map<Integer, SpirvInstruction> moduleValues = new HashMap<>();
    private final Map<Integer, Function> functions = new LinkedHashMap<>();
    private final Map<String, Optional<Function>> builtIns = new HashMap<>();
    private long scalarsSpent;
    private long staticBytes;

    /**
     * Prepares to lower a module once.
     *
     * @param specialized the bits that the host gave to specialization constants, by their ids
     */
    public ModuleLowering(
            SpirvModule module,
            String name,
            Map<Integer, Long> specialized,
            BuiltInLibrary library,
            ConstantArithmetic arithmetic,
            boolean uniformGroups) {
        this.uniformGroups = uniformGroups;
        this.module = module;
        this.specialized = specialized;
        this.library = library;
        this.arithmetic = arithmetic;
        types = new TypeTable(module);
        places = new SourcePlaces(
                module,
                name,
                module.all(Opcode.ENTRY_POINT).stream()
                        .map(entry -> KernelDescriptions.launched(module, entry))
                        .toList());
        variables = new VariableLowering(this);
        blocks = new BlockKernels(this, uniformGroups);
    }

    /** Gives a unit that may still import symbols. */
    public Unit lower() {
        Function outside = new Function("constants", List.of(), List.of(), Linkage.INTERNAL, Location.NONE);
        BodyBuilder constants =
                new BodyBuilder(this, outside, module.all(Opcode.MEMORY_MODEL).getFirst(), false);
        for (SpirvInstruction global : module.globals()) {
            declare(global, constants);
        }
        List<Variable> statics = new ArrayList<>();
        for (SpirvInstruction declaration : module.all(Opcode.VARIABLE)) {
            if (!module.decorations().has(declaration.id(), Decoration.BUILT_IN)) {
                Variable variable = variables.ofModule(declaration);
                initialize(variable, declaration, constants);
                if (variable.space() != Space.LOCAL) {
                    statics.add(variable);
                }
            }
        }
        for (SpirvFunction source : module.functions()) {
            Function function = function(source);
            if (!source.body().isEmpty()) {
                function.setAssumesFinite(source.assumesFinite(module));
                boolean isUnoptimised = source.isUnoptimised(module);
                new FlowLowering(this, source, function, isUnoptimised).run();
                if (!isUnoptimised) {
                    SinkLoads.run(function);
                }
                NarrowAccesses.run(function);
            }
        }
        KernelDescriptions descriptions = new KernelDescriptions(this, constants);
        Map<String, KernelSignature> kernels = new LinkedHashMap<>();
        for (SpirvInstruction entry : module.all(Opcode.ENTRY_POINT)) {
            if (!BlockKernels.isBlocks(entry)
                    && kernels.put(entry.string(2), descriptions.describe(entry, uniformGroups)) != null) {
                throw entry.error("another kernel has the name " + entry.string(2));
            }
        }
        return new Unit(
                Stream.concat(
                                functions.values().stream(),
                                blocks.kernels().stream().map(KernelSignature::function))
                        .toList(),
                List.copyOf(statics),
                Stream.concat(kernels.values().stream(), blocks.kernels().stream())
                        .toList());
    }

    private void declare(SpirvInstruction global, BodyBuilder constants) {
        Opcode.Family family = global.opcode().family();
        if (family == Opcode.Family.TYPE) {
            types.declare(global, array -> {
                constants.turnTo(array);
                return constants.constantInteger(1);
            });
        } else if (family == Opcode.Family.CONSTANT || global.opcode() == Opcode.VARIABLE) {
            moduleValues.put(global.id(), global);
        } else if (!EnumSet.of(Opcode.Family.IGNORED, Opcode.Family.MODULE, Opcode.Family.LINE, Opcode.Family.EXTENDED)
                .contains(family)) {
            throw global.error("it stands outside any function");
        }
    }

    private void initialize(Variable variable, SpirvInstruction declaration, BodyBuilder constants) {
        if (declaration.count() < 2) {
            return;
        }

        if (!InitialValue.isBlank(moduleValues.get(declaration.word(1)))) {

            staticBytes += variable.size();
            if (staticBytes > ModuleLimits.STATIC_BYTES) {
                throw declaration.error(
                        "the module passes the limit of " + ModuleLimits.STATIC_BYTES + " bytes of initial values");
            }
            InitialValue.give(
                    variable,
                    declaration,
                    types.get(declaration, variables.typeOf(declaration).target()),
                    constants);
        }
    }

    Function function(SpirvFunction source) {
        Function function = functions.get(source.id());
        if (function == null) {
            Linkage linkage = linkage(source.id());
            if (source.body().isEmpty() != (linkage == Linkage.IMPORTED)) {
                throw source.declaration().error("a function must have a body unless it is imported");
            }
            SpirvType result = types.of(source.declaration());
            List<Type> parameters =
                    new ArrayList<>(result instanceof CompositeType ? List.of(Type.POINTER) : List.of());
            source.parameters().forEach(parameter -> parameters.addAll(CallLowering.passed(types.of(parameter))));
            String name = linkage == Linkage.INTERNAL ? Demangler.demangle(symbol(source.id())) : symbol(source.id());
            function = new Function(
                    name.isEmpty() ? SpirvInstruction.spell(source.id()) : name,
                    parameters,
                    result instanceof CompositeType ? List.of() : CallLowering.passed(result),
                    linkage,
                    places.of(source.declaration()));
            functions.put(source.id(), function);
        }
        return function;
    }

    Linkage linkage(int id) {
        SpirvInstruction attributes = module.decorations().find(id, Decoration.LINKAGE_ATTRIBUTES);
        if (attributes == null) {
            return Linkage.INTERNAL;
        }
        int linkage = attributes.word(Math.max(0, attributes.count() - 1));
        if (linkage == TRANSLATORS_INTERNAL) {
            return Linkage.INTERNAL;
        }
        if (linkage < 0 || linkage >= LINKAGES.size()) {
            throw attributes.error("it has an unknown linkage type");
        }
        return LINKAGES.get(linkage);
    }

    /** The name by which other modules know an id, or else its own; empty if it has neither. */
    String symbol(int id) {
        SpirvInstruction attributes = module.decorations().find(id, Decoration.LINKAGE_ATTRIBUTES);
        return attributes == null ? module.text(id) : attributes.string(0);
    }

    /** The constant or variable outside the functions that has an id. */
    @Nullable
    SpirvInstruction moduleValue(int id) {
        return moduleValues.get(id);
    }

    @Nullable
    Function builtIn(String name, List<String> parameterTypes) {
        return builtIns.computeIfAbsent(
                        name + parameterTypes, _ -> Optional.ofNullable(library.find(name, parameterTypes)))
                .orElse(null);
    }

    boolean isTranslated() {
        return module.generator() == LLVM_TRANSLATOR;
    }

    boolean isTranslatedOpenClC() {
        List<SpirvInstruction> sources = module.all(Opcode.SOURCE);
        return isTranslated() && !sources.isEmpty() && sources.getFirst().word(0) == OPENCL_C;
    }

    /** Counts work toward the limit. */
    void spend(SpirvInstruction instruction, long scalars) {
        scalarsSpent += scalars;
        if (scalarsSpent > ModuleLimits.TOTAL_SCALARS) {
            throw instruction.error(
                    "the module passes the limit of " + ModuleLimits.TOTAL_SCALARS + " scalar operands and results");
        }
    }

    SpirvModule module() {
        return module;
    }

    TypeTable types() {
        return types;
    }

    SourcePlaces places() {
        return places;
    }

    BlockKernels blocks() {
        return blocks;
    }

    VariableLowering variables() {
        return variables;
    }

    ConstantArithmetic arithmetic() {
        return arithmetic;
    }

    Map<Integer, Long> specialized() {
        return specialized;
    }
}
