package dev.cruller.spirv.lower;

import dev.cruller.ir.DataLayout;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Location;
import dev.cruller.ir.Space;
import dev.cruller.ir.Variable;
import dev.cruller.spirv.debug.DeclaredType;
import dev.cruller.spirv.debug.DeclaredVariables;
import dev.cruller.spirv.read.Decoration;
import dev.cruller.spirv.read.SpirvFunction;
import dev.cruller.spirv.read.SpirvInstruction;
import dev.cruller.spirv.type.CompositeType;
import dev.cruller.spirv.type.SpirvType;
import dev.cruller.spirv.type.SpirvType.Numeric;
import dev.cruller.spirv.type.SpirvType.PointerTo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the IR's variables, with the names and types that the source gave them. */
final class VariableLowering {
    private static final int LARGEST_ALIGNMENT = 4096;

    private final ModuleLowering unit;
    private final DeclaredVariables declared;
    private final Map<SpirvInstruction, Variable> ofModule = new LinkedHashMap<>();
    private final Map<Integer, Variable> ofFunctions = new HashMap<>();
    private final Map<CompositeType, DataLayout> layouts = new HashMap<>();

    VariableLowering(ModuleLowering unit) {
        this.unit = unit;
        this.declared = new DeclaredVariables(unit.module());
    }

    DeclaredVariables declared() {
        return declared;
    }

    PointerTo typeOf(SpirvInstruction variable) {
        if (unit.types().of(variable) instanceof PointerTo pointer) {
            return pointer;
        }
        throw variable.error("its type is not a pointer");
    }

    /** A private variable, or the copy of a parameter that is passed by value. */
    Variable ofFunction(SpirvInstruction declaration, SpirvType type, Location location) {
        Variable variable = make(declaration, Space.PRIVATE, type, Linkage.INTERNAL, location);
        ofFunctions.put(declaration.id(), variable);
        return variable;
    }

    @Nullable
    Variable inSight(SpirvInstruction instruction) {
        return ofFunctions.get(declared.inSight(instruction));
    }

    /** Links each variable of a function that has been lowered to the one that was declared before it. */
    void chain(SpirvFunction function) {
        for (SpirvInstruction declaration : Stream.concat(function.parameters().stream(), function.body().stream())
                .toList()) {
            if (declaration.hasResult()
                    && ofFunctions.get(declaration.id()) instanceof Variable variable
                    && declared.type(declaration.id()) != null) {
                variable.setOuter(inSight(declaration));
            }
        }
        ofFunctions.clear();
    }

    Variable ofModule(SpirvInstruction declaration) {
        Variable variable = ofModule.get(declaration);
        if (variable == null) {
            PointerTo pointer = typeOf(declaration);
            if (pointer.space() == Space.PRIVATE || pointer.space() == Space.GENERIC) {
                throw declaration.error("a variable outside the functions must be global, constant or local");
            }
            Linkage linkage = pointer.space() == Space.LOCAL ? Linkage.INTERNAL : unit.linkage(declaration.id());
            SpirvType type = unit.types().get(declaration, pointer.target());
            variable = make(
                    declaration, pointer.space(), type, linkage, unit.places().of(declaration));
            ofModule.put(declaration, variable);
        }
        return variable;
    }

    private Variable make(
            SpirvInstruction declaration, Space space, SpirvType type, Linkage linkage, Location location) {
        int id = declaration.id();
        String name = linkage == Linkage.INTERNAL ? declared.name(id) : unit.symbol(id);
        if (space == Space.LOCAL) {
            // Clang puts the kernel's name first.
            name = name.replaceFirst("^\\w+\\.(?=[A-Za-z_])", "");
        }
        SpirvInstruction aligned = unit.module().decorations().find(id, Decoration.ALIGNMENT);
        int alignment = aligned == null ? type.alignment() : aligned.word(0);
        if (Integer.bitCount(alignment) != 1 || alignment < 0 || alignment > LARGEST_ALIGNMENT) {
            throw declaration.error("its alignment must be a power of two up to " + LARGEST_ALIGNMENT);
        }
        Variable variable = new Variable(
                name.isEmpty() ? SpirvInstruction.spell(id) : name,
                space,
                type.size(),
                alignment,
                linkage,
                declared.location(id, location));
        DeclaredType source = declared.type(id);
        variable.setLayout(
                type instanceof PointerTo pointer
                        ? pointerLayout(declaration, pointer, source)
                        : layout(type, source, true));
        return variable;
    }

    private DataLayout pointerLayout(SpirvInstruction declaration, PointerTo pointer, @Nullable DeclaredType source) {
        DataLayout.Pointer layout = new DataLayout.Pointer(pointer.space());
        if (layout(unit.types().get(declaration, pointer.target()), source == null ? null : source.target(), true)
                instanceof DataLayout target) {
            layout.setTarget(target);
        }
        return layout;
    }

    /** The declared layout if it fits the type. Otherwise members have numbers for names, and integers one sign. */
    @Nullable
    DataLayout layout(SpirvType type, @Nullable DeclaredType source, boolean isSigned) {
        DataLayout layout = source == null ? null : source.layout();
        if (type instanceof Numeric number) {
            DataLayout.Scalar scalar = number.kind().layout(isSigned);
            DataLayout declaredScalar = layout instanceof DataLayout.Vector vector ? vector.component() : layout;
            if (declaredScalar == number.kind().layout(!isSigned)) {
                scalar = number.kind().layout(!isSigned);
            }
            return number.width() == 1 ? scalar : new DataLayout.Vector(scalar, number.width());
        }
        if (type instanceof CompositeType composite) {
            boolean isAggregate = layout instanceof DataLayout.Struct || layout instanceof DataLayout.Array;
            return layout != null && isAggregate && layout.size() == type.size() ? layout : layout(composite);
        }
        return type instanceof PointerTo ? DataLayout.Scalar.ADDRESS : null;
    }

    private DataLayout layout(CompositeType type) {
        DataLayout layout = layouts.get(type);
        if (layout == null) {
            List<DataLayout.Field> fields = new ArrayList<>();
            for (int i = 0; i < (type.isArray() ? 1 : type.count()); i++) {
                SpirvType member = type.member(i);
                DataLayout handle = new DataLayout.Array(DataLayout.Scalar.UCHAR, member.size());
                fields.add(new DataLayout.Field(
                        "m" + i, type.offset(i), Objects.requireNonNullElse(layout(member, null, true), handle)));
            }
            layout = type.isArray()
                    ? new DataLayout.Array(fields.getFirst().layout(), type.count())
                    : new DataLayout.Struct(type.toString(), List.copyOf(fields), type.size(), type.alignment());
            layouts.put(type, layout);
        }
        return layout;
    }
}
