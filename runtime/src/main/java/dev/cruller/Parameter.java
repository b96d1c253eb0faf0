package dev.cruller;

import dev.cruller.ir.DataLayout;
import dev.cruller.ir.KernelParameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A parameter of a kernel, as the source declares it. */
public final class Parameter {
    /** What sort of argument a parameter takes. */
    public enum Kind {
        /** A scalar, a vector or a struct. */
        VALUE,
        /** A pointer to global memory. */
        GLOBAL,
        /** A pointer to constant memory. */
        CONSTANT,
        /** A pointer to local memory. */
        LOCAL,
        /** An image of any type. */
        IMAGE,
        /** A sampler. */
        SAMPLER,
        /** A pipe. */
        PIPE,
        /** A device queue. */
        QUEUE
    }

    /**
     * One of the scalars that a type is made of.
     *
     * @param name its path from the whole, such as {@code .position.s0} or {@code .counts[2]}; empty for the whole
     * @param byteOffset where it lies in the whole
     * @param typeName a scalar type of OpenCL C; {@code ulong} for a pointer and {@code uchar} for a {@code bool}
     */
    public record Scalar(String name, long byteOffset, String typeName) {}

    private final KernelParameter declaration;

    Parameter(KernelParameter declaration) {
        this.declaration = declaration;
    }

    /** The parameter's name. */
    public String name() {
        return declaration.name();
    }

    /** The type without qualifiers, such as {@code float4*} or {@code image2d_t}. */
    public String typeName() {
        return declaration.typeName();
    }

    /** What sort of argument it takes. */
    public Kind kind() {
        return switch (declaration.kind()) {
            case VALUE -> Kind.VALUE;
            case SAMPLER -> Kind.SAMPLER;
            case PIPE -> Kind.PIPE;
            case QUEUE -> Kind.QUEUE;
            case POINTER -> pointerKind();
            default -> Kind.IMAGE;
        };
    }

    /** Whether the declaration lets the kernel write to the buffer, image or pipe that it is given. */
    public boolean isWritable() {
        return declaration.isWritable();
    }

    /** The size of the value, of what the pointer points to, or of the pipe's packet; 1 where there is none. */
    public long elementBytes() {
        DataLayout layout = declaration.layout();
        return layout == null ? 1 : layout.size();
    }

    /** The scalars of the value, of what the pointer points to, or of the pipe's packet; empty where there is none. */
    public List<Scalar> scalars() {
        List<Scalar> scalars = new ArrayList<>();
        DataLayout layout = declaration.layout();
        if (layout != null) {
            flatten(layout, "", 0, scalars);
        }
        return List.copyOf(scalars);
    }

    /**
     * The element type for buffers of the struct or vector that this parameter points to.
     *
     * @param type a record whose components have the names of the struct's members, case and underscores aside
     */
    public <R extends Record> ElementType<R[]> elementType(Class<R> type) {
        return ElementType.ofRecord(type, layout());
    }

    /** The declaration, such as {@code global const float* x}. */
    @Override
    public String toString() {
        String prefix =
                switch (kind()) {
                    case GLOBAL -> isWritable() ? "global " : "global const ";
                    case CONSTANT -> "constant ";
                    case LOCAL -> "local ";
                    case IMAGE -> declaration.access().name().toLowerCase(Locale.ROOT) + " ";
                    case PIPE -> declaration.access().name().toLowerCase(Locale.ROOT) + " pipe ";
                    case VALUE, SAMPLER, QUEUE -> "";
                };
        return prefix + typeName() + " " + name();
    }

    boolean accepts(ElementType<?> type) {
        DataLayout layout = declaration.layout();
        return layout == null || type.suits(layout);
    }

    DataLayout layout() {
        DataLayout layout = declaration.layout();
        if (layout == null) {
            throw Codec.mismatch("the layout of '" + this + "' is not known");
        }
        return layout;
    }

    private Kind pointerKind() {
        return switch (declaration.space()) {
            case LOCAL -> Kind.LOCAL;
            case CONSTANT -> Kind.CONSTANT;
            default -> Kind.GLOBAL;
        };
    }

    private static void flatten(DataLayout layout, String name, long offset, List<Scalar> into) {
        switch (layout) {
            case DataLayout.Scalar _, DataLayout.Pointer _ -> into.add(new Scalar(name, offset, Codec.spell(layout)));
            case DataLayout.Vector(DataLayout.Scalar component, int width) -> {
                for (int i = 0; i < width; i++) {
                    flatten(component, name + ".s" + Integer.toHexString(i), offset + i * component.size(), into);
                }
            }
            case DataLayout.Array(DataLayout element, long length) -> {
                for (long i = 0; i < length; i++) {
                    flatten(element, name + "[" + i + "]", offset + i * element.size(), into);
                }
            }
            case DataLayout.Struct struct -> {
                for (DataLayout.Field field : struct.fields()) {
                    String path = field.name().isEmpty() ? name : name + "." + field.name();
                    flatten(field.layout(), path, offset + field.offset(), into);
                }
            }
        }
    }
}
