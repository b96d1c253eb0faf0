package dev.cruller.backend.hotspot;

import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The lanes of a vector or a mask. HotSpot's intrinsics want a class for each, such as {@code IntMask8}. */
public record Species(TypeKind lane, int length, boolean isMask) {
    private static final String DESCRIPTOR = "L" + SupportClasses.PACKAGE.replace('.', '/');

    /** Null for any other class. */
    public static @Nullable Species of(ClassDesc type) {
        String name = type.descriptorString();
        int mask = name.indexOf("Mask");
        int kind = mask >= 0 ? mask : name.indexOf("Vector");
        if (!name.startsWith(DESCRIPTOR) || kind < 0) {
            return null;
        }
        return new Species(
                TypeKind.valueOf(name.substring(DESCRIPTOR.length(), kind).toUpperCase(Locale.ROOT)),
                Integer.parseInt(name, kind + (mask >= 0 ? "Mask" : "Vector").length(), name.length() - 1, 10),
                mask >= 0);
    }

    public static Species vector(TypeKind lane, int bits) {
        return new Species(lane, bits / Byte.SIZE / size(lane), false);
    }

    /** In bytes. */
    public static int size(TypeKind lane) {
        return lane == TypeKind.BYTE ? 1 : lane == TypeKind.SHORT ? 2 : Integer.BYTES * lane.slotSize();
    }

    public int bits() {
        return length * size(lane) * Byte.SIZE;
    }

    public Species mask() {
        return new Species(lane, length, true);
    }

    /** The species of integers that are as wide as these floats. */
    public Species ofIntegers() {
        return new Species(lane == TypeKind.FLOAT ? TypeKind.INT : TypeKind.LONG, length, isMask);
    }

    public boolean isFloat() {
        return lane == TypeKind.FLOAT || lane == TypeKind.DOUBLE;
    }

    /** Such as {@code Int}. */
    public static String name(TypeKind lane) {
        return lane.name().charAt(0) + lane.name().substring(1).toLowerCase(Locale.ROOT);
    }

    public ClassDesc describe() {
        return ClassDesc.ofDescriptor(DESCRIPTOR + name(lane) + (isMask ? "Mask" : "Vector") + length + ";");
    }
}
