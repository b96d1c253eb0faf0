package dev.cruller.spirv.type;

import dev.cruller.ir.KernelParameter.AccessMode;
import dev.cruller.ir.KernelParameter.Kind;
import dev.cruller.ir.Space;
import dev.cruller.spirv.read.Decoration;
import dev.cruller.spirv.read.ModuleLimits;
import dev.cruller.spirv.read.Opcode;
import dev.cruller.spirv.read.SpirvInstruction;
import dev.cruller.spirv.read.SpirvModule;
import dev.cruller.spirv.type.SpirvType.ImageOf;
import dev.cruller.spirv.type.SpirvType.Numeric;
import dev.cruller.spirv.type.SpirvType.OpaqueHandle;
import dev.cruller.spirv.type.SpirvType.PointerTo;
import dev.cruller.spirv.type.SpirvType.Sizeless;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The types that a module has declared so far. */
public final class TypeTable {
    private static final Set<Integer> VECTOR_WIDTHS = Set.of(2, 3, 4, 8, 16);

    private final SpirvModule module;
    private final Map<Integer, SpirvType> types = new HashMap<>();

    public TypeTable(SpirvModule module) {
        this.module = module;
    }

    public SpirvType get(SpirvInstruction user, int id) {
        SpirvType type = types.get(id);
        if (type == null) {
            throw user.error(SpirvInstruction.spell(id) + " is not a type that was declared before");
        }
        return type;
    }

    /** The type of an instruction's result, which must be small enough for a value. */
    public SpirvType of(SpirvInstruction instruction) {
        SpirvType type = get(instruction, instruction.typeId());
        if (type.scalarCount() > ModuleLimits.VALUE_SCALARS) {
            throw instruction.error("its value passes the limit of " + ModuleLimits.VALUE_SCALARS + " scalars");
        }
        return type;
    }

    /** Takes {@code length} to give the length of an array type, which a specialization constant may decide. */
    public void declare(SpirvInstruction declaration, ToLongFunction<SpirvInstruction> length) {
        SpirvType type =
                switch (declaration.opcode()) {
                    case TYPE_VOID -> Sizeless.VOID;
                    case TYPE_OPAQUE -> Sizeless.OPAQUE;
                    case TYPE_FUNCTION -> Sizeless.FUNCTION;
                    case TYPE_BOOL, TYPE_INT, TYPE_FLOAT -> number(declaration);
                    case TYPE_VECTOR -> vector(declaration);
                    case TYPE_ARRAY -> array(declaration, length.applyAsLong(declaration));
                    case TYPE_STRUCT -> struct(declaration);
                    case TYPE_POINTER -> new PointerTo(space(declaration, declaration.word(0)), declaration.word(1));
                    case TYPE_FORWARD_POINTER -> forward(declaration);
                    case TYPE_IMAGE -> image(declaration);
                    case TYPE_SAMPLED_IMAGE -> sampled(declaration);
                    case TYPE_PIPE -> new SpirvType.PipeOf(access(declaration, 0));
                    case TYPE_SAMPLER -> OpaqueHandle.SAMPLER;
                    case TYPE_EVENT -> OpaqueHandle.EVENT;
                    case TYPE_DEVICE_EVENT -> OpaqueHandle.CLK_EVENT;
                    case TYPE_QUEUE -> OpaqueHandle.QUEUE;
                    case TYPE_RESERVE_ID -> OpaqueHandle.RESERVE_ID;
                    default -> throw declaration.error("it is not a type");
                };
        if (type.size() > ModuleLimits.TYPE_BYTES) {
            throw tooLarge(declaration);
        }
        if (type instanceof CompositeType composite && composite.isTooDeep()) {
            throw declaration.error("it passes the limit of " + ModuleLimits.NESTING + " nested types");
        }
        types.put(declaration.hasResult() ? declaration.id() : declaration.word(0), type);
    }

    /** The address space of a storage class. A built-in variable, of the class Input, is each work-item's own. */
    public static Space space(SpirvInstruction user, int storageClass) {
        return switch (storageClass) {
            case 0 -> Space.CONSTANT;
            case 1, 7 -> Space.PRIVATE;
            case 4 -> Space.LOCAL;
            case 5 -> Space.GLOBAL;
            case 8 -> Space.GENERIC;
            default -> throw user.error("OpenCL has no storage class " + Integer.toUnsignedString(storageClass));
        };
    }

    /** Null unless this declares a truth value or a number that OpenCL has. */
    public static @Nullable ScalarKind scalar(@Nullable SpirvInstruction declaration) {
        if (declaration == null) {
            return null;
        }
        for (ScalarKind kind : ScalarKind.values()) {
            boolean fits =
                    switch (declaration.opcode()) {
                        case TYPE_BOOL -> kind == ScalarKind.BOOL;
                        case TYPE_INT -> kind.isInteger() && kind.bits() == declaration.word(0);
                        case TYPE_FLOAT ->
                            kind.isFloat() && kind.bits() == declaration.word(0) && declaration.count() == 1;
                        default -> false;
                    };
            if (fits) {
                return kind;
            }
        }
        return null;
    }

    private static Numeric number(SpirvInstruction declaration) {
        if (scalar(declaration) instanceof ScalarKind kind) {
            return new Numeric(kind, 1);
        }
        throw declaration.error(
                "OpenCL has no such type of " + Integer.toUnsignedString(declaration.word(0)) + " bits");
    }

    private Numeric vector(SpirvInstruction declaration) {
        if (get(declaration, declaration.word(0)) instanceof Numeric component
                && component.width() == 1
                && VECTOR_WIDTHS.contains(declaration.word(1))) {
            return new Numeric(component.kind(), declaration.word(1));
        }
        throw declaration.error("a vector has 2, 3, 4, 8 or 16 numbers or truth values");
    }

    private CompositeType array(SpirvInstruction declaration, long length) {
        SpirvType element = member(declaration, 0);
        if (Long.compareUnsigned(length, ModuleLimits.TYPE_BYTES / Math.max(1, element.size())) > 0) {
            throw tooLarge(declaration);
        }
        return CompositeType.array(element, length);
    }

    private static RuntimeException tooLarge(SpirvInstruction declaration) {
        return declaration.error("the type passes the limit of " + ModuleLimits.TYPE_BYTES + " bytes");
    }

    private CompositeType struct(SpirvInstruction declaration) {
        List<SpirvType> members = new ArrayList<>();
        for (int i = 0; i < declaration.count(); i++) {
            members.add(member(declaration, i));
        }
        // LLVM's names are like "struct.Body".
        String name = module.text(declaration.id()).replaceFirst("^(struct|class|union)\\.", "$1 ");
        return CompositeType.struct(
                name.isEmpty() ? "struct" : name,
                members,
                module.decorations().has(declaration.id(), Decoration.C_PACKED));
    }

    private SpirvType member(SpirvInstruction declaration, int index) {
        SpirvType member = get(declaration, declaration.word(index));
        if (member instanceof Sizeless) {
            throw declaration.error("a member of type " + member + " has no size");
        }
        return member;
    }

    private PointerTo forward(SpirvInstruction declaration) {
        if (module.find(declaration.word(0)) instanceof SpirvInstruction pointer
                && pointer.opcode() == Opcode.TYPE_POINTER) {
            return new PointerTo(space(pointer, pointer.word(0)), pointer.word(1));
        }
        throw declaration.error(SpirvInstruction.spell(declaration.word(0)) + " is not a pointer type");
    }

    private SpirvType sampled(SpirvInstruction declaration) {
        if (get(declaration, declaration.word(0)) instanceof ImageOf image) {
            return new SpirvType.SampledImage(image);
        }
        throw declaration.error("its operand is not an image type");
    }

    private static ImageOf image(SpirvInstruction declaration) {
        int shape = declaration.word(1);
        boolean isDepth = declaration.word(2) == 1;
        boolean isArray = declaration.word(3) == 1;
        boolean isPlain = !isDepth && !isArray;
        Kind kind = null;
        if (shape == 0 && !isDepth) {
            kind = isArray ? Kind.IMAGE_1D_ARRAY : Kind.IMAGE_1D;
        } else if (shape == 1 && isDepth) {
            kind = isArray ? Kind.IMAGE_2D_ARRAY_DEPTH : Kind.IMAGE_2D_DEPTH;
        } else if (shape == 1) {
            kind = isArray ? Kind.IMAGE_2D_ARRAY : Kind.IMAGE_2D;
        } else if (shape == 2 && isPlain) {
            kind = Kind.IMAGE_3D;
        } else if (shape == 5 && isPlain) {
            kind = Kind.IMAGE_1D_BUFFER;
        }
        if (kind == null || declaration.word(4) != 0) {
            throw declaration.error("the device has no such image type");
        }
        return new ImageOf(kind, shape == 5 ? 1 : shape + 1, isArray, isDepth, access(declaration, 7));
    }

    private static AccessMode access(SpirvInstruction declaration, int index) {
        return switch (declaration.word(index)) {
            case 0 -> AccessMode.READ_ONLY;
            case 1 -> AccessMode.WRITE_ONLY;
            case 2 -> AccessMode.READ_WRITE;
            default -> throw declaration.error("it has an unknown access qualifier");
        };
    }
}
