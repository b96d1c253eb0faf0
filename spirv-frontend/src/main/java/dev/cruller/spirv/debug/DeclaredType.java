package dev.cruller.spirv.debug;

import dev.cruller.ir.DataLayout;
import dev.cruller.spirv.read.InstructionSet;
import dev.cruller.spirv.type.ScalarKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A type as the source declares it, with the signs and the names of members that SPIR-V's own types lack. */
public final class DeclaredType {
    private static final int FLOAT_ENCODING = 3;
    private static final int SIGNED_ENCODING = 4;
    private static final int SIGNED_CHAR_ENCODING = 5;
    private static final int FIRST_MEMBER = 9;

    /** Null for {@code void}, and where the module does not say. */
    private final @Nullable DebugNode node;
    /** The module's layouts so far, by id. */
    private final Map<Integer, Optional<DataLayout>> known;

    DeclaredType(@Nullable DebugNode node, Map<Integer, Optional<DataLayout>> known) {
        this.node = node;
        this.known = known;
    }

    /** What a pointer points to; null if this is no pointer. */
    public @Nullable DeclaredType target() {
        DebugNode plain = plain(node, true);
        return plain != null && plain.kind() == DebugNode.POINTER ? new DeclaredType(plain.node(0), known) : null;
    }

    public boolean isConst() {
        return hasQualifier(0);
    }

    public boolean isVolatile() {
        return hasQualifier(1);
    }

    private boolean hasQualifier(int qualifier) {
        DebugNode next = node;
        for (int i = 0; i < DebugNode.LONGEST_CHAIN && next != null && next.kind() == DebugNode.QUALIFIER; i++) {
            if (next.number(1) == qualifier) {
                return true;
            }
            next = next.node(0);
        }
        return false;
    }

    /** As OpenCL reports the type of an argument; empty if it has no name of its own. */
    public String name() {
        DebugNode named = plain(node, false);
        if (named == null) {
            return "";
        }
        return switch (named.kind()) {
            case DebugNode.BASIC, DebugNode.TYPEDEF, DebugNode.COMPOSITE, DebugNode.ENUM ->
                named.text(0).replace("unsigned ", "u");
            default -> "";
        };
    }

    /** Null if it is not known in full. */
    public @Nullable DataLayout layout() {
        return layout(node, 0);
    }

    private static @Nullable DebugNode plain(@Nullable DebugNode type, boolean throughTypedefs) {
        DebugNode next = type;
        for (int i = 0; i < DebugNode.LONGEST_CHAIN && next != null; i++) {
            if (next.kind() == DebugNode.QUALIFIER || next.kind() == DebugNode.TEMPLATE) {
                next = next.node(0);
            } else if (next.kind() == DebugNode.TYPEDEF && throughTypedefs) {
                next = next.node(1);
            } else {
                return next;
            }
        }
        return null;
    }

    private @Nullable DataLayout layout(@Nullable DebugNode declared, int depth) {
        DebugNode type = plain(declared, true);
        if (declared == null || type == null || depth > DebugNode.LONGEST_CHAIN) {
            return null;
        }
        int id = declared.instruction().id();
        Optional<DataLayout> layout = known.putIfAbsent(id, Optional.empty());
        if (layout == null) {
            layout = Optional.ofNullable(
                    switch (type.kind()) {
                        case DebugNode.BASIC -> scalar(type.constant(1), type.number(2));
                        case DebugNode.ENUM -> scalar(type.constant(6), SIGNED_ENCODING);
                        case DebugNode.POINTER -> DataLayout.Scalar.ADDRESS;
                        case DebugNode.VECTOR -> vector(layout(type.node(0), depth + 1), type.number(1));
                        case DebugNode.ARRAY -> array(type, layout(type.node(0), depth + 1));
                        case DebugNode.COMPOSITE -> struct(new DeclaredType(declared, known).name(), type, depth);
                        default -> null;
                    });
            known.put(id, layout);
        }
        return layout.orElse(null);
    }

    private static @Nullable DataLayout scalar(long bits, int encoding) {
        for (ScalarKind kind : ScalarKind.values()) {
            if (kind.bits() == bits && (encoding == FLOAT_ENCODING ? kind.isFloat() : kind.isInteger())) {
                return kind.layout(encoding == SIGNED_ENCODING || encoding == SIGNED_CHAR_ENCODING);
            }
        }
        return null;
    }

    private static @Nullable DataLayout vector(@Nullable DataLayout component, int width) {
        return component instanceof DataLayout.Scalar scalar && width > 1 && width <= 16
                ? new DataLayout.Vector(scalar, width)
                : null;
    }

    /** Each length is a constant or a subrange. Lower bounds may follow, and are zero. */
    private static @Nullable DataLayout array(DebugNode type, @Nullable DataLayout element) {
        if (element == null || type.count() > DebugNode.LONGEST_CHAIN) {
            return null;
        }
        DataLayout array = element;
        for (int i = type.count() - 1; i > 0; i--) {
            long length = type.node(i) instanceof DebugNode subrange ? subrange.constant(2) : type.constant(i);
            if (length > 0 && length <= Integer.MAX_VALUE / array.size()) {
                array = new DataLayout.Array(array, length);
            }
        }
        return array.size() > element.size() || type.constant(1) == 1 ? array : null;
    }

    private @Nullable DataLayout struct(String name, DebugNode type, int depth) {
        long size = type.constant(7) / Byte.SIZE;
        // Only in this set does a member also name its owner.
        int shift = type.set() == InstructionSet.OPENCL_DEBUG ? 1 : 0;
        List<DataLayout.Field> fields = new ArrayList<>();
        int alignment = 1;
        for (int i = FIRST_MEMBER; i < type.count(); i++) {
            DebugNode member = type.node(i);
            boolean isBase = member != null && member.kind() == DebugNode.INHERITANCE;
            if (member == null || !(isBase || (member.kind() == DebugNode.MEMBER && member.constant(6 + shift) > 0))) {
                continue;
            }
            DataLayout layout = layout(member.node(isBase ? shift : 1), depth + 1);
            long bits = member.constant((isBase ? 1 : 5) + shift);
            if (layout == null || bits < 0 || bits % Byte.SIZE != 0 || bits / Byte.SIZE + layout.size() > size) {
                return null;
            }
            fields.add(new DataLayout.Field(isBase ? "" : member.text(0), bits / Byte.SIZE, layout));
            alignment = Math.max(alignment, layout.alignment());
        }
        return size > 0 ? new DataLayout.Struct(name, List.copyOf(fields), size, alignment) : null;
    }
}
