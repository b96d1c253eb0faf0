package dev.cruller.runtime.debug.value;

import dev.cruller.ir.DataLayout;
import dev.cruller.ir.Space;
import java.util.Locale;

/** The names that OpenCL C has for types and their parts. */
public final class TypeSpelling {

    private TypeSpelling() {}

    public static String of(DataLayout layout) {
        return switch (layout) {
            case DataLayout.Scalar scalar ->
                scalar == DataLayout.Scalar.ADDRESS
                        ? "global void*"
                        : scalar.name().toLowerCase(Locale.ROOT);
            case DataLayout.Vector vector -> of(vector.component()) + vector.width();
            case DataLayout.Struct struct -> struct.name();
            case DataLayout.Pointer pointer ->
                qualifier(pointer.space()) + (pointer.target() instanceof DataLayout target ? of(target) : "void")
                        + "*";
            case DataLayout.Array array -> of(array.element()).replaceFirst("\\[|$", "[" + array.length() + "]$0");
        };
    }

    /** With a space after it, unless it is empty. */
    public static String qualifier(Space space) {
        return space == Space.GENERIC ? "" : space.name().toLowerCase(Locale.ROOT) + " ";
    }
}
