package dev.cruller.frontend.check.declaration;

import dev.cruller.frontend.ast.Declarator;
import dev.cruller.frontend.ast.Derivation;
import dev.cruller.frontend.ast.Expression;
import dev.cruller.frontend.ast.Qualifier;
import dev.cruller.frontend.ast.Specifiers;
import dev.cruller.frontend.ast.TypeName;
import dev.cruller.frontend.ast.TypeSpecifier;
import dev.cruller.frontend.check.constant.ConstantEvaluator;
import dev.cruller.frontend.check.expression.CheckFailure;
import dev.cruller.frontend.check.expression.Conversions;
import dev.cruller.frontend.check.scope.NameBinding;
import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.typed.ObjectSymbol;
import dev.cruller.frontend.types.ArrayType;
import dev.cruller.frontend.types.AtomicType;
import dev.cruller.frontend.types.BlockType;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.FunctionType;
import dev.cruller.frontend.types.ImageType;
import dev.cruller.frontend.types.NumericType;
import dev.cruller.frontend.types.PipeType;
import dev.cruller.frontend.types.PointerType;
import dev.cruller.frontend.types.Qualified;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.frontend.types.VoidType;
import dev.cruller.ir.KernelParameter;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Location;
import dev.cruller.ir.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns specifiers and declarators into types. */
final class TypeResolver {
    /** The most bytes that a type may take. */
    static final long MAX_SIZE = 1L << 40;

    private final UnitContext context;
    private final TagTypes tags;

    /** A function's type, with the objects that its parameters are in its body. */
    record Prototype(FunctionType type, List<ObjectSymbol> parameters) {}

    TypeResolver(UnitContext context) {
        this.context = context;
        this.tags = new TagTypes(context);
    }

    TagTypes tags() {
        return tags;
    }

    static String spell(Enum<?> keyword) {
        return keyword.name().toLowerCase(Locale.ROOT);
    }

    Qualified resolve(TypeName name) {
        return derive(resolve(name.specifiers()), name.specifiers(), name.declarator());
    }

    Qualified resolve(Specifiers specifiers) {
        context.attributes().warnOfUnknown(specifiers.attributes());
        Location location = specifiers.location();
        Set<Qualifier> qualifiers = specifiers.qualifiers();
        Qualified type = resolve(specifiers.type(), location);
        if (type.type() instanceof NumericType numeric && numeric.component() == ScalarType.DOUBLE) {
            context.requireFeature("cl_khr_fp64", "the type '" + numeric + "'", location);
        }
        if (specifiers.type() instanceof TypeSpecifier.TypeOf && space(qualifiers, location) != null) {
            type = type.withSpace(null);
        }
        if (qualifiers.contains(Qualifier.PIPE)) {
            context.requireFeature("__opencl_c_pipes", "a pipe", location);
            if (Conversions.isHandle(type.type()) || (!type.type().isComplete() && !context.isLibrary())) {
                throw context.failure(location, "a pipe cannot carry '" + type.type() + "'");
            }
            type = Qualified.of(new PipeType(type.type(), KernelParameter.AccessMode.READ_ONLY));
        }
        return qualify(type, qualifiers, location);
    }

    Qualified resolve(TypeSpecifier specifier, Location location) {
        if (specifier instanceof TypeSpecifier.Primitive primitive) {
            return Qualified.of(primitive(primitive));
        }
        if (specifier instanceof TypeSpecifier.Named named) {
            NameBinding binding = context.scopes().find(named.name());
            if (binding instanceof NameBinding.Typedef typedef) {
                return typedef.type();
            }
            throw binding instanceof NameBinding.Broken
                    ? new CheckFailure()
                    : context.failure(named.location(), "unknown type name '" + named.name() + "'");
        }
        if (specifier instanceof TypeSpecifier.Struct struct) {
            return Qualified.of(tags.struct(struct));
        }
        if (specifier instanceof TypeSpecifier.Enumeration enumeration) {
            return Qualified.of(tags.enumeration(enumeration));
        }
        if (specifier instanceof TypeSpecifier.TypeOf typeOf) {
            return context.expressions().queries().typeOf(typeOf.operand());
        }
        if (specifier instanceof TypeSpecifier.Atomic atomic) {
            return Qualified.of(atomic(resolve(atomic.operand()).type(), location));
        }
        throw context.failure(location, "__auto_type needs a plain variable with an initializer");
    }

    private static CType primitive(TypeSpecifier.Primitive primitive) {
        return switch (primitive) {
            case VOID -> VoidType.VOID;
            case BOOL -> ScalarType.BOOL;
            case CHAR -> ScalarType.CHAR;
            case UCHAR -> ScalarType.UCHAR;
            case SHORT -> ScalarType.SHORT;
            case USHORT -> ScalarType.USHORT;
            case INT -> ScalarType.INT;
            case UINT -> ScalarType.UINT;
            case LONG, LONG_LONG -> ScalarType.LONG;
            case ULONG, ULONG_LONG -> ScalarType.ULONG;
            case HALF -> ScalarType.HALF;
            case FLOAT -> ScalarType.FLOAT;
            case DOUBLE, LONG_DOUBLE -> ScalarType.DOUBLE;
        };
    }

    private CType atomic(CType value, Location location) {
        for (AtomicType atomic : AtomicType.values()) {
            if (atomic.value() == value) {
                return atomic;
            }
        }
        throw context.failure(location, "'" + value + "' has no atomic type");
    }

    Qualified qualify(Qualified type, Set<Qualifier> qualifiers, Location location) {
        if (qualifiers.isEmpty()) {
            return type;
        }
        Space space = space(qualifiers, location);
        if (space != null && type.space() != null && space != type.space()) {
            throw context.failure(location, "a type cannot have two address spaces");
        }
        if (space == Space.GENERIC) {
            context.requireFeature("__opencl_c_generic_address_space", "the generic address space", location);
        }
        boolean isRestrict = qualifiers.contains(Qualifier.RESTRICT);
        if (isRestrict && !(type.type() instanceof PointerType) && !(type.type() instanceof ArrayType)) {
            throw context.failure(location, "'restrict' needs a pointer, not '" + type.type() + "'");
        }
        return type.withSpace(space != null ? space : type.space())
                .withType(applyAccess(type.type(), qualifiers, location))
                .adding(qualifiers.contains(Qualifier.CONST), qualifiers.contains(Qualifier.VOLATILE), isRestrict);
    }

    @Nullable
    Space space(Set<Qualifier> qualifiers, Location location) {
        Space found = null;
        for (Qualifier qualifier : qualifiers) {
            Space space =
                    switch (qualifier) {
                        case GLOBAL -> Space.GLOBAL;
                        case LOCAL -> Space.LOCAL;
                        case CONSTANT -> Space.CONSTANT;
                        case PRIVATE -> Space.PRIVATE;
                        case GENERIC -> Space.GENERIC;
                        default -> null;
                    };
            if (space != null && found != null) {
                throw context.failure(location, "a type cannot have two address spaces");
            }
            found = space != null ? space : found;
        }
        return found;
    }

    private CType applyAccess(CType type, Set<Qualifier> qualifiers, Location location) {
        KernelParameter.AccessMode access = null;
        for (Qualifier qualifier : qualifiers) {
            KernelParameter.AccessMode mode =
                    switch (qualifier) {
                        case READ_ONLY -> KernelParameter.AccessMode.READ_ONLY;
                        case WRITE_ONLY -> KernelParameter.AccessMode.WRITE_ONLY;
                        case READ_WRITE -> KernelParameter.AccessMode.READ_WRITE;
                        default -> null;
                    };
            if (mode != null && access != null) {
                throw context.failure(location, "a type cannot have two access qualifiers");
            }
            access = mode != null ? mode : access;
        }
        if (access == null) {
            return type;
        }
        boolean isReadWrite = access == KernelParameter.AccessMode.READ_WRITE;
        if (type instanceof ImageType image) {
            if (isReadWrite) {
                context.requireFeature("__opencl_c_read_write_images", "a read_write image", location);
            }
            return image.withAccess(access);
        }
        if (type instanceof PipeType pipe && !isReadWrite) {
            return new PipeType(pipe.packet(), access);
        }
        throw context.failure(
                location, "the access qualifier '" + spell(access) + "' does not apply to '" + type + "'");
    }

    /** The type that a declarator gives its name. */
    Qualified derive(Qualified base, Specifiers specifiers, Declarator declarator) {
        context.attributes().warnOfUnknown(declarator.attributes());
        Qualified start = context.attributes().applyToType(base, Attributes.of(specifiers, declarator));
        Qualified type = derive(start, declarator.derivations());
        // typeof(*p) keeps p's address space for a pointer's target, but a new object is not bound to it.
        boolean inheritsSpace = specifiers.type() instanceof TypeSpecifier.TypeOf
                && space(specifiers.qualifiers(), specifiers.location()) == null
                && type.space() == base.space();
        return inheritsSpace && !context.scopes().isAtFileScope() ? type.withSpace(null) : type;
    }

    Qualified derive(Qualified base, List<Derivation> derivations) {
        Qualified type = base;
        for (Derivation derivation : derivations) {
            if (derivation instanceof Derivation.Pointer pointer) {
                type = qualify(
                        Qualified.of(pointerTo(type, pointer.location())), pointer.qualifiers(), pointer.location());
            } else if (derivation instanceof Derivation.BlockReference block) {
                type = qualify(
                        Qualified.of(blockOf(type.type(), block.location())), block.qualifiers(), block.location());
            } else if (derivation instanceof Derivation.Array array) {
                type = type.withType(arrayOf(type.type(), length(array), array.location()));
            } else {
                type = Qualified.of(
                        prototype(type, (Derivation.Function) derivation).type());
            }
        }
        return type;
    }

    private BlockType blockOf(CType type, Location location) {
        context.requireFeature(Expr.BlockValue.FEATURE, "a block", location);
        if (!(type instanceof FunctionType function)) {
            throw context.failure(location, "'^' needs a function type, not '" + type + "'");
        }
        return new BlockType(function);
    }

    private PointerType pointerTo(Qualified target, Location location) {
        if (target.type() instanceof FunctionType) {
            throw context.failure(location, "OpenCL C has no function pointers");
        }
        if (Conversions.isHandle(target.type()) || target.type() instanceof BlockType) {
            throw context.failure(location, "a pointer to '" + target.type() + "' is not allowed");
        }
        return new PointerType(target.withSpace(target.spaceOr(context.defaultPointerSpace())));
    }

    private long length(Derivation.Array array) {
        Expression source = array.length();
        if (source == null) {
            return ArrayType.UNKNOWN;
        }
        Expr value = context.expressions().value(source);
        if (!value.type().isInteger()) {
            throw context.failure(
                    source.location(), "an array's length must be an integer, not '" + value.type() + "'");
        }
        if (!(ConstantEvaluator.scalar(value) instanceof Expr.IntLiteral length)) {
            throw context.failure(source.location(), "OpenCL C has no variable length arrays");
        }
        if (length.value() < 0 && value.type() != ScalarType.ULONG) {
            throw context.failure(source.location(), "an array's length cannot be negative");
        }
        return length.value() < 0 ? Long.MAX_VALUE : length.value();
    }

    ArrayType arrayOf(CType element, long length, Location location) {
        if (!element.isComplete() || Conversions.isHandle(element)) {
            throw context.failure(location, "an array of '" + element + "' is not allowed");
        }
        if (length > MAX_SIZE / Math.max(1, element.size())) {
            throw context.failure(location, "the array is too large: a type may take " + MAX_SIZE + " bytes at most");
        }
        return new ArrayType(element, length);
    }

    Prototype prototype(Qualified result, Derivation.Function function) {
        Location location = function.location();
        if (function.isVariadic()) {
            throw context.failure(location, "OpenCL C has no variadic functions");
        }
        CType returned = result.type();
        if (returned instanceof ArrayType
                || returned instanceof FunctionType
                || returned instanceof BlockType
                || Conversions.isHandle(returned)) {
            throw context.failure(location, "a function cannot return '" + returned + "'");
        }
        if (result.spaceOr(Space.PRIVATE) != Space.PRIVATE) {
            throw context.failure(location, "a return value cannot have an address space");
        }
        List<ObjectSymbol> symbols = new ArrayList<>();
        List<CType> types = new ArrayList<>();
        context.scopes().enter();
        try {
            for (Derivation.Parameter parameter : function.parameters()) {
                ObjectSymbol symbol = parameter(parameter.specifiers(), parameter.declarator());
                symbols.add(symbol);
                types.add(symbol.type().type());
            }
        } finally {
            context.scopes().leave();
        }
        return new Prototype(new FunctionType(returned, List.copyOf(types)), symbols);
    }

    private ObjectSymbol parameter(Specifiers specifiers, Declarator declarator) {
        Location location = declarator.location();
        context.declarations().allowModifiers(specifiers, Set.of(), "a parameter");
        Qualified type = derive(resolve(specifiers), specifiers, declarator);
        if (type.type() instanceof ArrayType array) {
            type = Qualified.of(pointerTo(type.withType(array.element()), location));
            if (!declarator.derivations().isEmpty()
                    && declarator.derivations().getLast() instanceof Derivation.Array last) {
                type = qualify(type, last.qualifiers(), location);
            }
        }
        if (type.type() instanceof FunctionType || type.type() instanceof BlockType || type.type() == VoidType.VOID) {
            throw context.failure(location, "a parameter cannot have the type '" + type.type() + "'");
        }
        if (type.spaceOr(Space.PRIVATE) != Space.PRIVATE && !Conversions.isHandle(type.type())) {
            throw context.failure(
                    location, "a parameter cannot be in the " + spell(type.spaceOr(Space.PRIVATE)) + " address space");
        }
        String name = declarator.name();
        ObjectSymbol symbol =
                new ObjectSymbol(name == null ? "" : name, type.withSpace(Space.PRIVATE), Linkage.INTERNAL, location);
        if (name != null) {
            context.declarations().bindNew(name, new NameBinding.Storage(symbol));
        }
        return symbol;
    }
}
