package dev.cruller.frontend.check.declaration;

import dev.cruller.frontend.ast.Derivation;
import dev.cruller.frontend.ast.TypeSpecifier;
import dev.cruller.frontend.check.expression.Conversions;
import dev.cruller.frontend.options.LanguageVersion;
import dev.cruller.frontend.typed.ObjectSymbol;
import dev.cruller.frontend.types.ArrayType;
import dev.cruller.frontend.types.BuiltInTypes;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.DataLayouts;
import dev.cruller.frontend.types.ImageType;
import dev.cruller.frontend.types.OpaqueType;
import dev.cruller.frontend.types.PipeType;
import dev.cruller.frontend.types.PointerType;
import dev.cruller.frontend.types.Qualified;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.frontend.types.StructType;
import dev.cruller.ir.DataLayout;
import dev.cruller.ir.KernelParameter;
import dev.cruller.ir.Space;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks the parameters of one kernel, and describes them for the host. */
final class KernelParameters {
    private final UnitContext context;
    private final DataLayouts layouts = new DataLayouts(false);
    private final Set<StructType> checked = new HashSet<>();

    KernelParameters(UnitContext context) {
        this.context = context;
    }

    List<KernelParameter> describe(List<ObjectSymbol> symbols, List<Derivation.Parameter> sources) {
        List<KernelParameter> described = new ArrayList<>();
        for (int i = 0; i < symbols.size(); i++) {
            ObjectSymbol symbol = symbols.get(i);
            Derivation.Parameter source = sources.get(i);
            String typeName = typeName(symbol.type().type(), source);
            String problem = context.declarations().isHostSized(source.specifiers(), source.declarator())
                    ? "have the type '" + typeName + "', whose size depends on the device"
                    : problem(symbol.type().type());
            if (problem != null) {
                context.error(symbol.location(), "a kernel parameter cannot " + problem);
            }
            described.add(describe(symbol.name(), symbol.type(), typeName));
        }
        return List.copyOf(described);
    }

    /** A captured pointer is handed over with its object, which is global memory unless it is constant. */
    List<KernelParameter> describeBlock(List<ObjectSymbol> captures, List<ObjectSymbol> own) {
        List<KernelParameter> described = new ArrayList<>();
        for (ObjectSymbol capture : captures) {
            CType type = capture.type().type();
            Qualified passed = Qualified.of(
                    type instanceof PointerType pointer && pointer.space() != Space.CONSTANT
                            ? new PointerType(pointer.target().withSpace(Space.GLOBAL))
                            : type);
            described.add(describe(capture.name(), passed, spell(type, null, -1)));
        }
        for (ObjectSymbol parameter : own) {
            described.add(describe(
                    parameter.name(), parameter.type(), spell(parameter.type().type(), null, -1)));
        }
        return List.copyOf(described);
    }

    private boolean mayShareAddresses() {
        return context.dialect().version().isAtLeast(LanguageVersion.CL_2_0);
    }

    private @Nullable String problem(CType type) {
        if (type instanceof PointerType pointer) {
            if (pointer.space() == Space.PRIVATE || pointer.space() == Space.GENERIC) {
                return "point to the " + TypeResolver.spell(pointer.space())
                        + " address space; use global, constant or local";
            }
            if (pointer.pointee() instanceof PointerType inner) {
                return mayShareAddresses() ? problem(inner) : "be a pointer to a pointer before OpenCL C 2.0";
            }
            return null;
        }
        CType forbidden = forbiddenPart(type);
        if (forbidden == null) {
            return null;
        }
        return (forbidden.equals(type) ? "have" : "hold a member of") + " the type '" + forbidden + "'";
    }

    private @Nullable CType forbiddenPart(CType type) {
        if (type instanceof ArrayType array) {
            return forbiddenPart(array.element());
        }
        if (type instanceof StructType struct && checked.add(struct)) {
            for (StructType.Member member : struct.members()) {
                CType forbidden = forbiddenPart(member.type().type());
                if (forbidden != null) {
                    return forbidden;
                }
            }
        }
        boolean isForbidden = type == ScalarType.BOOL
                || type == OpaqueType.EVENT
                || type == OpaqueType.RESERVE_ID
                || type == OpaqueType.DEVICE_EVENT
                || type.equals(BuiltInTypes.ND_RANGE)
                || (type instanceof PointerType && !mayShareAddresses());
        return isForbidden ? type : null;
    }

    private KernelParameter describe(String name, Qualified declared, String typeName) {
        CType type = declared.type();
        KernelParameter.Kind kind =
                type == OpaqueType.SAMPLER ? KernelParameter.Kind.SAMPLER : KernelParameter.Kind.VALUE;
        Space space = Conversions.isHandle(type) && type != OpaqueType.SAMPLER ? Space.GLOBAL : Space.PRIVATE;
        KernelParameter.AccessMode access = KernelParameter.AccessMode.NONE;
        Set<KernelParameter.Qualifier> qualifiers = EnumSet.noneOf(KernelParameter.Qualifier.class);
        CType data = type;
        if (type instanceof PointerType pointer) {
            kind = KernelParameter.Kind.POINTER;
            space = pointer.space();
            data = pointer.pointee();
            if (pointer.target().isConst() || space == Space.CONSTANT) {
                qualifiers.add(KernelParameter.Qualifier.CONST);
            }
            if (pointer.target().isVolatile()) {
                qualifiers.add(KernelParameter.Qualifier.VOLATILE);
            }
            if (declared.isRestrict()) {
                qualifiers.add(KernelParameter.Qualifier.RESTRICT);
            }
        } else if (type == OpaqueType.QUEUE) {
            kind = KernelParameter.Kind.QUEUE;
        } else if (type instanceof ImageType image) {
            kind = image.kind();
            access = image.access();
        } else if (type instanceof PipeType pipe) {
            kind = KernelParameter.Kind.PIPE;
            access = pipe.access();
            data = pipe.packet();
        }
        DataLayout layout = data.isComplete() && !Conversions.isHandle(data) ? layouts.of(data) : null;
        return new KernelParameter(
                name, typeName, kind, space, access, Collections.unmodifiableSet(qualifiers), layout);
    }

    /** The type as it was declared, without qualifiers. */
    private static String typeName(CType type, Derivation.Parameter source) {
        TypeSpecifier specifier = source.specifiers().type();
        String written = null;
        if (specifier instanceof TypeSpecifier.Named named) {
            written = named.name();
        } else if (specifier instanceof TypeSpecifier.Enumeration enumeration && enumeration.tag() != null) {
            written = "enum " + enumeration.tag();
        }
        int depth = source.declarator().derivations().size();
        return spell(type, written, depth == 0 && type instanceof PointerType ? -1 : depth);
    }

    /** Spells a type, of which {@code depth} derivations lie above the name that was written. */
    private static String spell(CType type, @Nullable String written, int depth) {
        if (depth == 0 && written != null) {
            return written;
        }
        if (type instanceof PointerType pointer) {
            return spell(pointer.pointee(), written, depth - 1) + "*";
        }
        if (type instanceof PipeType pipe) {
            return pipe.packet().toString();
        }
        return type instanceof ImageType image ? image.name() : type.toString();
    }
}
