package dev.cruller.spirv.lower;

import dev.cruller.ir.DataLayout;
import dev.cruller.ir.KernelParameter;
import dev.cruller.ir.KernelParameter.AccessMode;
import dev.cruller.ir.KernelParameter.Kind;
import dev.cruller.ir.KernelParameter.Qualifier;
import dev.cruller.ir.KernelSignature;
import dev.cruller.ir.Space;
import dev.cruller.spirv.debug.DeclaredType;
import dev.cruller.spirv.debug.DeclaredVariables;
import dev.cruller.spirv.read.Decoration;
import dev.cruller.spirv.read.Decorations.ParameterMark;
import dev.cruller.spirv.read.Opcode;
import dev.cruller.spirv.read.SpirvFunction;
import dev.cruller.spirv.read.SpirvInstruction;
import dev.cruller.spirv.read.SpirvModule;
import dev.cruller.spirv.type.CompositeType;
import dev.cruller.spirv.type.ScalarKind;
import dev.cruller.spirv.type.SpirvType;
import dev.cruller.spirv.type.SpirvType.ImageOf;
import dev.cruller.spirv.type.SpirvType.Numeric;
import dev.cruller.spirv.type.SpirvType.OpaqueHandle;
import dev.cruller.spirv.type.SpirvType.PipeOf;
import dev.cruller.spirv.type.SpirvType.PointerTo;
import dev.cruller.spirv.type.SpirvType.Sizeless;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out what the host sees of each entry point. */
final class KernelDescriptions {
    private static final int LOCAL_SIZE = 17;
    private static final int LOCAL_SIZE_HINT = 18;
    private static final int VEC_TYPE_HINT = 30;
    private static final int SUBGROUP_SIZE = 35;
    private static final int LOCAL_SIZE_ID = 38;
    private static final int LOCAL_SIZE_HINT_ID = 39;
    private static final int INITIALIZER = 33;
    private static final int FINALIZER = 34;
    private static final List<String> HINTED_TYPES = List.of("char", "short", "int", "long", "half", "float", "double");

    private final ModuleLowering unit;
    private final SpirvModule module;
    private final BodyBuilder constants;
    private final Map<Integer, List<SpirvInstruction>> modes = new HashMap<>();

    KernelDescriptions(ModuleLowering unit, BodyBuilder constants) {
        this.unit = unit;
        this.module = unit.module();
        this.constants = constants;
        for (Opcode opcode : List.of(Opcode.EXECUTION_MODE, Opcode.EXECUTION_MODE_ID)) {
            module.all(opcode)
                    .forEach(mode -> modes.computeIfAbsent(mode.word(0), _ -> new ArrayList<>())
                            .add(mode));
        }
    }

    /** The function that an entry point runs. LLVM's translator puts one before it that only passes its parameters on. */
    static SpirvFunction launched(SpirvModule module, SpirvInstruction entry) {
        SpirvFunction function = module.function(entry, entry.word(1));
        List<SpirvInstruction> body = function.body();
        if (body.size() != 3
                || body.get(1).opcode() != Opcode.FUNCTION_CALL
                || body.get(2).opcode() != Opcode.RETURN) {
            return function;
        }
        SpirvInstruction call = body.get(1);
        SpirvFunction callee = module.function(call, call.word(0));
        boolean forwards = !callee.body().isEmpty()
                && callee.declaration().word(1) == function.declaration().word(1)
                && callee.parameters().size() == function.parameters().size()
                && call.count() == 1 + function.parameters().size();
        for (int i = 0; forwards && i < function.parameters().size(); i++) {
            int own = function.parameters().get(i).id();
            forwards = call.word(1 + i) == own
                    && module.decorations().has(own, ParameterMark.BY_VALUE)
                            == module.decorations()
                                    .has(callee.parameters().get(i).id(), ParameterMark.BY_VALUE);
        }
        return forwards ? callee : function;
    }

    KernelSignature describe(SpirvInstruction entry, boolean uniformGroups) {
        SpirvFunction outer = module.function(entry, entry.word(1));
        SpirvFunction function = launched(module, entry);
        if (unit.types().of(function.declaration()) != Sizeless.VOID) {
            throw entry.error("a kernel must return void");
        }
        List<KernelParameter> parameters = new ArrayList<>();
        for (int i = 0; i < function.parameters().size(); i++) {
            unit.spend(entry, 1);
            parameters.add(
                    parameter(function.parameters().get(i), outer.parameters().get(i), i));
        }
        List<String> attributes = new ArrayList<>();
        List<Long> localSize = List.of();
        int subGroupSize = 0;
        for (SpirvInstruction mode : modes.getOrDefault(outer.id(), List.of())) {
            unit.spend(mode, 1);
            switch (mode.word(1)) {
                case LOCAL_SIZE, LOCAL_SIZE_ID -> {
                    localSize = sizes(mode, 3);
                    attributes.add(attribute("reqd_work_group_size", localSize));
                }
                case LOCAL_SIZE_HINT, LOCAL_SIZE_HINT_ID ->
                    attributes.add(attribute("work_group_size_hint", sizes(mode, 3)));
                case SUBGROUP_SIZE -> {
                    subGroupSize = subGroupSize(mode);
                    attributes.add(attribute("intel_reqd_sub_group_size", List.of(subGroupSize)));
                }
                case VEC_TYPE_HINT -> attributes.add(attribute("vec_type_hint", List.of(hintedType(mode))));
                case INITIALIZER, FINALIZER -> throw mode.error("the device runs no initializer or finalizer");
                default -> {}
            }
        }
        return new KernelSignature(
                entry.string(2),
                unit.function(function),
                List.copyOf(parameters),
                String.join(" ", attributes),
                localSize,
                subGroupSize,
                uniformGroups,
                false);
    }

    private List<Long> sizes(SpirvInstruction mode, int count) {
        constants.turnTo(mode);
        List<Long> sizes = new ArrayList<>();
        for (int i = 2; i < 2 + count; i++) {
            sizes.add(
                    mode.opcode() == Opcode.EXECUTION_MODE_ID ? constants.constantInteger(i) : mode.literal(i, false));
            constants.require(sizes.getLast() > 0 && sizes.getLast() <= Integer.MAX_VALUE, "a size must be positive");
        }
        return List.copyOf(sizes);
    }

    private int subGroupSize(SpirvInstruction mode) {
        int size = sizes(mode, 1).getFirst().intValue();
        constants.require(
                Integer.bitCount(size) == 1 && size <= Long.SIZE, "the device has no sub-groups of size " + size);
        return size;
    }

    private static String hintedType(SpirvInstruction mode) {
        int type = mode.word(2) & 0xffff;
        int width = mode.word(2) >>> 16;
        if (type >= HINTED_TYPES.size()) {
            throw mode.error("it hints at an unknown type");
        }
        return HINTED_TYPES.get(type) + (width > 1 ? width : "");
    }

    private static String attribute(String name, List<?> arguments) {
        return name + "("
                + String.join(",", arguments.stream().map(String::valueOf).toList()) + ")";
    }

    KernelParameter parameter(SpirvInstruction parameter, SpirvInstruction outer, int index) {
        int id = parameter.id();
        DeclaredVariables declared = unit.variables().declared();
        String given = declared.name(id).isEmpty() ? declared.name(outer.id()) : declared.name(id);
        String name = given.isEmpty() ? "arg" + index : given;
        SpirvType type = unit.types().of(parameter);
        return switch (type) {
            case PointerTo pointer
            when module.decorations().has(id, ParameterMark.BY_VALUE) ->
                value(name, parameter, unit.types().get(parameter, pointer.target()), true);
            case PointerTo pointer
            when pointer.space() != Space.PRIVATE && pointer.space() != Space.GENERIC ->
                pointer(name, parameter, pointer);
            case Numeric number when number.kind() != ScalarKind.BOOL -> value(name, parameter, type, false);
            case CompositeType _ -> value(name, parameter, type, true);
            default -> handle(name, parameter, type);
        };
    }

    /** What an enqueued block takes for a member of its captures. A pointer comes with its object, which is global unless it is constant. */
    KernelParameter captured(String name, SpirvInstruction user, SpirvType type) {
        return switch (type) {
            case PointerTo pointer -> {
                SpirvType target = unit.types().get(user, pointer.target());
                yield new KernelParameter(
                        name,
                        typeName(target, null, true) + "*",
                        Kind.POINTER,
                        pointer.space() == Space.CONSTANT ? Space.CONSTANT : Space.GLOBAL,
                        AccessMode.NONE,
                        Set.of(),
                        unit.variables().layout(target, null, true));
            }
            case OpaqueHandle handle
            when handle != OpaqueHandle.SAMPLER -> value(name, user, new Numeric(ScalarKind.I64, 1), false);
            case Numeric _, CompositeType _ -> value(name, user, type, type instanceof CompositeType);
            default -> handle(name, user, type);
        };
    }

    private static KernelParameter handle(String name, SpirvInstruction parameter, SpirvType type) {
        return switch (type) {
            case ImageOf image -> handle(name, image.typeName(), image.kind(), Space.GLOBAL, image.access());
            case PipeOf pipe -> handle(name, "void", Kind.PIPE, Space.GLOBAL, pipe.access());
            case OpaqueHandle handle
            when handle == OpaqueHandle.SAMPLER ->
                handle(name, "sampler_t", Kind.SAMPLER, Space.PRIVATE, AccessMode.NONE);
            case OpaqueHandle handle
            when handle == OpaqueHandle.QUEUE ->
                new KernelParameter(
                        name, "queue_t", Kind.QUEUE, Space.PRIVATE, AccessMode.NONE, Set.of(), DataLayout.Scalar.ULONG);
            default -> throw parameter.error("a kernel cannot take a parameter of type " + type);
        };
    }

    private static KernelParameter handle(String name, String typeName, Kind kind, Space space, AccessMode access) {
        return new KernelParameter(name, typeName, kind, space, access, Set.of(), null);
    }

    private KernelParameter value(String name, SpirvInstruction parameter, SpirvType type, boolean isInMemory) {
        DeclaredType declared = unit.variables().declared().type(parameter.id());
        boolean isSigned = !module.decorations().has(parameter.id(), ParameterMark.ZERO_EXTENDED);
        DataLayout layout = unit.variables().layout(type, declared, isSigned);
        if (layout == null || type.size() == 0) {
            throw parameter.error("a kernel cannot take a parameter of type " + type);
        }
        String typeName = typeName(type, declared, isSigned);
        if (isInMemory && !(layout instanceof DataLayout.Struct)) {
            layout = new DataLayout.Struct(
                    typeName, List.of(new DataLayout.Field(name, 0, layout)), type.size(), type.alignment());
        }
        return new KernelParameter(name, typeName, Kind.VALUE, Space.PRIVATE, AccessMode.NONE, Set.of(), layout);
    }

    private KernelParameter pointer(String name, SpirvInstruction parameter, PointerTo pointer) {
        int id = parameter.id();
        SpirvType target = unit.types().get(parameter, pointer.target());
        DeclaredType declared =
                unit.variables().declared().type(id) instanceof DeclaredType whole ? whole.target() : null;
        Set<Qualifier> qualifiers = EnumSet.noneOf(Qualifier.class);
        if (pointer.space() == Space.CONSTANT || (declared != null && declared.isConst())) {
            qualifiers.add(Qualifier.CONST);
        }
        if (module.decorations().has(id, Decoration.VOLATILE) || (declared != null && declared.isVolatile())) {
            qualifiers.add(Qualifier.VOLATILE);
        }
        if (module.decorations().has(id, Decoration.RESTRICT)
                || module.decorations().has(id, ParameterMark.NO_ALIAS)) {
            qualifiers.add(Qualifier.RESTRICT);
        }
        DataLayout layout = unit.variables().layout(target, declared, true);
        String typeName = typeName(target, declared, true);
        // Compilers give a pointer to bytes to whatever has no type that they know.
        if (target.equals(new Numeric(ScalarKind.I8, 1))) {
            layout = declared == null ? null : declared.layout();
            typeName = layout == null ? "void" : typeName;
        }
        return new KernelParameter(
                name, typeName + "*", Kind.POINTER, pointer.space(), AccessMode.NONE, qualifiers, layout);
    }

    private static String typeName(SpirvType type, @Nullable DeclaredType declared, boolean isSigned) {
        if (declared != null && !declared.name().isEmpty()) {
            return declared.name();
        }
        return type instanceof Numeric number ? number.spelling(isSigned) : type.toString();
    }
}
